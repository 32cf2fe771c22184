#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Takes CPUs offline and online during a run.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

ONLINE=/sys/devices/system/cpu/cpu1/online

# cycle BACKEND TIMES
cycle() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	put enable 1
	expect_eq "$(cat $FS/active_backend)" "$1"
	for _ in $(seq "$2"); do
		echo 0 >$ONLINE
		echo 1 >$ONLINE
		expect_sampled 1
	done
	expect_sampled 0
	expect_eq "$(grep -Ec 'cover|stall' $FS/status)" 0
}

test_a_cpu_is_sampled_after_each_of_100_returns() {
	cycle "$OP_BACKEND" 100
}

test_the_timer_follows_a_cpu_too() {
	[ "$OP_TARGET" = armv7 ] && times=100 || times=3
	mount_fs
	put backend timer
	umount $FS
	cycle timer "$times"
}

test_a_cpu_that_was_offline_at_load_and_start_is_sampled() {
	echo 0 >$ONLINE
	rmmod oprofile
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	start_reader late
	put enable 1
	echo 1 >$ONLINE
	taskset 2 "$WORKLOADS/split" 100 >"$OUT/late.out"
	# The samples still in this CPU's rings must be readable after it goes offline.
	echo 0 >$ONLINE
	put enable 0
	wait $reader
	keep_state late
	echo 1 >$ONLINE
}

run_tests test_a_cpu_is_sampled_after_each_of_100_returns \
	test_the_timer_follows_a_cpu_too \
	test_a_cpu_that_was_offline_at_load_and_start_is_sampled
