#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Tests that the x86 counters are handed over between the NMI watchdog, perf and our module.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

WATCHDOG=/proc/sys/kernel/nmi_watchdog

watchdog_off() {
	trap 'echo 1 >$WATCHDOG' EXIT
	echo 0 >$WATCHDOG
}

test_too_many_events_are_refused_by_name() {
	expect_eq "$(cat $WATCHDOG)" 1
	mount_fs
	for slot in $(seq 0 $(($(slot_count) - 1))); do
		set_slot "$slot" "$OP_INSTRUCTIONS" 400000
	done
	expect_error Invalid put enable 1
	expect_match "$(tail -n 1 $FS/status)" "refused: no counter is free for INST_RETIRED"
}

test_perf_stat_alone_keeps_native_away() {
	watchdog_off
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	perf stat -a -e instructions -o /dev/null sh -c "echo 1 >$FS/enable"
	expect_eq "$(cat $FS/active_backend)" perf
	expect_sampled 0
}

test_perf_works_again_after_a_native_run() {
	watchdog_off
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	set_slot 1 "$OP_INSTRUCTIONS" 200000
	put enable 1
	expect_eq "$(cat $FS/active_backend)" native
	expect_sampled 0
	expect_error busy perf stat -e instructions true
	put enable 0

	perf record -q -e instructions:u -c 200000 -o perf.data "$WORKLOADS/split" 40
	expect_between "$(perf script -i perf.data -F ip | wc -l)" 196 204
	expect_eq "$(dmesg | grep -Eic 'unknown reason|dazed')" 0 "stray NMIs"
}

run_tests test_too_many_events_are_refused_by_name \
	test_perf_stat_alone_keeps_native_away test_perf_works_again_after_a_native_run
