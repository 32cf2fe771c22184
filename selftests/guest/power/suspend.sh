#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Tests that sampling continues after a suspend, on each back end. The x86 guests suspend to memory,
# which clears their counters. The ARM board can only suspend to idle. A kernel without a real-time
# clock could not wake up, so pm_test makes it resume just before it would sleep.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

sleep_and_wake() {
	case $OP_ISA in
	arm*) state=freeze ;;
	*) state=mem ;;
	esac
	if [ ! -e /sys/class/rtc/rtc0/wakealarm ]; then
		state=freeze
		echo platform >/sys/power/pm_test
	else
		echo 0 >/sys/class/rtc/rtc0/wakealarm
		echo +4 >/sys/class/rtc/rtc0/wakealarm
	fi
	before=$(cat /sys/power/suspend_stats/success)
	echo "$state" >/sys/power/state
	expect_eq "$(cat /sys/power/suspend_stats/success)" $((before + 1))
}

survives() {
	mount_fs
	put backend "$1"
	set_slot 0 "$OP_CYCLES" 200000
	put enable 1
	sleep_and_wake
	# Retry: without --icount the work is brief, and a busy host can leave it with no sample.
	wait_for is_sampled 0
	wait_for is_sampled 1
	expect_eq "$(cat $FS/enable) $(cat $FS/active_backend)" "1 $1"
	# Samples must come from the resume path, not from the watchdog restarting a dead counter.
	expect_eq "$(stat_total overflow_missed)" 0
}

test_the_usual_back_end() {
	survives "$OP_BACKEND"
}

test_perf() {
	! grep -q _pmu_driver_init /proc/cmdline || skip "the kernel's driver is kept off"
	survives perf
}

test_poll() {
	survives poll
}

test_timer() {
	survives timer
}

run_tests test_the_usual_back_end test_perf test_poll test_timer
