#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records on a machine with a Cortex-A15 and a Cortex-A7. test_mixed.py checks the recording.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

one_load_on_each() {
	taskset 1 "$WORKLOADS/split" 20
	taskset 2 "$WORKLOADS/branchy" 20
}

test_record_an_event_of_one_cluster() {
	mount_fs
	expect_eq "$(cat $FS/cpu_type)" arm/armv7-ca15
	set_slot 0 "$OP_CYCLES" 200000
	set_slot 1 0x76 20000
	record mixed one_load_on_each
}

test_counters_that_the_small_core_lacks_are_named() {
	mount_fs
	for slot in 0 1 2 3; do
		set_slot $slot "$OP_INSTRUCTIONS" 400000
	done
	set_slot 4 "$OP_BRANCHES" 400000
	put enable 1
	expect_match "$(grep cover $FS/status)" '^[A-Za-z0-9_]+ does not cover CPU 1,'
	expect_eq "$(grep -c cover $FS/status)" 1
	expect_sampled 1
}

run_tests test_record_an_event_of_one_cluster test_counters_that_the_small_core_lacks_are_named
