#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records while QEMU zeroes the PMU's registers in every sleep, as a core that powers down does.
# test_power_down.py compares the bursts of work between the sleeps.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

SHALLOW_SLEEP=/sys/devices/system/cpu/cpu0/cpuidle/state0/disable

restore() {
	pmu-fault wipe 0
	[ ! -e $SHALLOW_SLEEP ] || echo 0 >$SHALLOW_SLEEP
}

# bursts COUNT MILLIONS
bursts() {
	pmu-fault wipe 1
	for _ in $(seq "$1"); do
		"$WORKLOADS/split" "$2"
		sleep 1
	done
}

test_record_bursts_between_power_downs() {
	trap restore EXIT
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	wipes=$(pmu-fault wipes)
	if [ "$OP_TARGET" != armv7 ]; then
		echo 1 >$SHALLOW_SLEEP
		record bursts bursts 60 5
	else
		record bursts bursts 2 250
	fi
	expect_between $(($(pmu-fault wipes) - wipes)) 2 1000000
}

run_tests test_record_bursts_between_power_downs
