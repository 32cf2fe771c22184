#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Two Cortex-A5 cores, with the PMU node of odd_board.dts.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

test_a_line_tied_to_one_cpu_serves_both() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	expect_backend native
	expect_sampled 0
	expect_sampled 1
}

test_common_events_that_the_core_lacks_are_refused() {
	mount_fs
	expect_eq "$(cat $FS/cpu_type)" arm/armv7-ca5
	expect_lacking 0x16
	expect_lacking 0x1d
	set_slot 0 0x15 100000
	expect_backend native
}

run_tests test_a_line_tied_to_one_cpu_serves_both \
	test_common_events_that_the_core_lacks_are_refused
