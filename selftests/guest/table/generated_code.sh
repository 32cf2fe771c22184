#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records calls through generated code. test_generated_code.py checks the stacks.

# shellcheck source=selftests/guest/table/record.sh
. ./record.sh

test_record_generated_code() {
	record_by generated "" ./generated
}

test_record_a_page_that_is_rewritten() {
	record_by rewritten "" "./generated 60"
}

run_tests test_record_generated_code test_record_a_page_that_is_rewritten
