#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records calls through generated code. test_generated_code.py checks the stacks.

# shellcheck source=selftests/guest/table/record.sh
. ./record.sh

test_record_generated_code() {
	record_by generated "" ./generated
}

run_tests test_record_generated_code
