#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Firmware or a hypervisor hides the PMU, although the device tree lists one.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

test_time_stands_in_for_cycles() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	expect_backend timer
	expect_match "$(cat $FS/status)" 'no performance counters'
	expect_sampled 0
}

test_other_events_are_refused_and_the_doctor_has_the_cure() {
	mount_fs
	set_slot 0 "$OP_INSTRUCTIONS" 200000
	expect_error Invalid put enable 1
	expect_match "$(cat $FS/status)" 'refused: .*there are no performance counters'
	expect_match "$(opcontrol --doctor)" 'Cure: .*firmware or hypervisor must leave the PMU'
}

run_tests test_time_stands_in_for_cycles test_other_events_are_refused_and_the_doctor_has_the_cure
