#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records code that takes the place of other code. test_replaced.py checks the stacks.

# shellcheck source=selftests/guest/table/record.sh
. ./record.sh

test_record_libraries_at_one_address() {
	record_by libraries --unwind=table "./loader ./frame-16.so ./frame-112.so ./frame-16.so"
}

test_record_short_programs() {
	# shellcheck disable=SC2016 # the recorded shell expands it
	record_by short --unwind=table 'for i in $(seq 200); do ./loader; done'
}

run_tests test_record_libraries_at_one_address test_record_short_programs
