#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records on boards whose device tree gives the PMU a wrong interrupt or none, or has no PMU at all.
# test_fallback.py checks the profile and the report's header.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

centiseconds() {
	awk '{ print int($1 * 100) }' /proc/uptime
}

test_the_lack_is_noticed_within_a_second_and_explained() {
	opcontrol --event=CPU_CYCLES:150000 --start-daemon
	before=$(centiseconds)
	put enable 1
	expect_between $(($(centiseconds) - before)) 0 100
	expect_eq "$(cat $FS/active_backend)" "$OP_BACKEND"
	case $OP_TARGET in
	*-silent) reason='no overflow interrupt arrives on CPU 0' ;;
	armv7-nonode) reason='device tree has no PMU node' ;;
	armv6-noirq) reason='driver has no interrupt' ;;
	*) reason='no performance counters' ;;
	esac
	expect_match "$(cat $FS/status)" "$reason"
	"$WORKLOADS/split" 100 >"$OUT/fallback.out"
	opcontrol --shutdown
	keep_session fallback /var/lib/oprofile
}

test_a_cache_event_never_turns_into_time() {
	mount_fs
	case $OP_ISA in
	armv6) set_slot 0 0x0b 1000 ;;
	armv7 | arm64) set_slot 0 0x03 1000 ;;
	*) set_slot 0 0x2e 1000 && put 0/unit_mask 0x41 ;;
	esac
	[ "$OP_BACKEND" = timer ] || put backend timer
	expect_error Invalid put enable 1
	expect_match "$(cat $FS/status)" 'refused: .*time stands in only for cycles'
}

run_tests test_the_lack_is_noticed_within_a_second_and_explained \
	test_a_cache_event_never_turns_into_time
