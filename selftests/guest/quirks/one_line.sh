#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Two cores share one interrupt line, so the kernel's driver serves only the first.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

test_cycles_are_sampled_on_every_cpu() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	expect_backend timer
	expect_match "$(cat $FS/status)" 'perf back end cannot be used: .* only some of the CPUs'
	expect_match "$(cat $FS/status)" 'initcall_blacklist=armv7_pmu_driver_init,armv8_pmu_driver_init'
	expect_sampled 0
	expect_sampled 1
}

test_other_events_say_what_they_cover() {
	mount_fs
	set_slot 0 "$OP_INSTRUCTIONS" 200000
	expect_backend perf
	expect_match "$(cat $FS/status)" 'does not cover CPU 1'
	expect_sampled 0
}

test_perf_can_still_be_chosen() {
	mount_fs
	put backend perf
	set_slot 0 "$OP_CYCLES" 200000
	expect_backend perf
}

run_tests test_cycles_are_sampled_on_every_cpu \
	test_other_events_say_what_they_cover \
	test_perf_can_still_be_chosen
