#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Tests what kernel arguments and module parameters start when the module loads.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

test_trace_event_with_exclusions() {
	expect_eq "$(sort /sys/kernel/tracing/set_event | xargs)" \
		"oprofile:overflow oprofile:pmu_write oprofile:sideband_loss oprofile:throttle"
	wait_for grep -q ' overflow: ' /sys/kernel/tracing/trace
}

test_samples_wait_for_a_later_reader() {
	od -An -v -tx1 /sys/kernel/notes | tr -d ' \n' >"$OUT/notes"
	rmmod oprofile
	# Load the module without /sys and /proc, as happens early in a boot.
	unshare -m sh -c 'umount -l /sys /proc && insmod /lib/modules/*/extra/oprofile.ko \
		start=1 start_cycles=2000000 start_depth=4'
	# Work for a full second, whatever the host's speed. That gives the watchdog time to restart
	# a counter that has stalled.
	end=$(($(centiseconds) + 100))
	while [ "$(centiseconds)" -lt $end ]; do
		"$WORKLOADS/split" 300
	done >"$OUT/boot.out"
	mount_fs
	expect_eq "$(cat $FS/enable $FS/backtrace_depth $FS/cpu_buffer_size | xargs)" "1 4 65536"
	expect_eq "$(cat $FS/active_backend)" "$OP_BACKEND"
	start_reader boot
	put enable 0
	wait "$reader"
	keep_state boot
}

test_a_refused_start_still_loads() {
	rmmod oprofile
	insmod /lib/modules/*/extra/oprofile.ko start=1 start_samples=0
	mount_fs
	expect_eq "$(cat $FS/enable)" 0
	expect_match "$(cat $FS/status)" 'refused: cpu_buffer_size is 0'
}

run_tests test_trace_event_with_exclusions test_samples_wait_for_a_later_reader \
	test_a_refused_start_still_loads
