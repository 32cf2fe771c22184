#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Leaves the guest as a careless test would, for check.sh.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

# Only the reset between collections may clean up.
reset_guest() {
	:
}

test_the_guest_is_disturbed() {
	cat /proc/sys/kernel/perf_event_max_sample_rate >"$OUT/rate"
	echo 1000 >/proc/sys/kernel/perf_event_max_sample_rate
	echo 0 >/proc/sys/kernel/perf_cpu_time_max_percent
	echo sched:sched_switch >/sys/kernel/tracing/set_event
	echo 0 >/sys/devices/system/cpu/cpu1/online
	mount_fs
	put backend timer
	set_slot 0 "$OP_CYCLES" 1000000
	put enable 1
	expect_eq "$(cat $FS/active_backend) $(nproc)" "timer 1"
}

run_tests test_the_guest_is_disturbed
