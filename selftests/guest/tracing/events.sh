#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Compares the oprofile:* trace events with the statistics and the settings.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

count_events() {
	grep -c " $1: " $TRACING/trace || true
}

has() {
	[ "$(stat_total "$1")" -ge "$2" ] || { "$WORKLOADS/split" 5 >/dev/null && false; }
}

# sample_until STATISTIC COUNT
sample_until() {
	put enable 1
	wait_for has "$@"
	put enable 0
}

test_each_overflow_and_loss() {
	trace_only oprofile:overflow oprofile:loss
	put cpu_buffer_size 1
	set_slot 1 "$OP_CYCLES" 2000000
	sample_until sample_lost_overflow 10
	expect_eq "$(count_events loss)" "$(stat_total sample_lost_overflow)"
	# The interrupt's self-test, before the run, gives a few more overflow events.
	received=$(stat_total sample_received)
	expect_between "$(count_events overflow)" "$received" $((received + 8))
	expect_match "$(grep ' loss: ' $TRACING/trace)" 'loss: slot=1 '
	case $OP_ISA in
	arm*) context='[hH]' ;;
	*) context='[zZ]' ;;
	esac
	expect_eq "$(grep ' loss: ' $TRACING/trace | grep -vc "\] [dD].$context")" 0
}

test_each_throttle() {
	trace_only oprofile:throttle
	set_slot 0 "$OP_CYCLES" 1
	sample_until sample_throttled 1
	expect_eq "$(count_events throttle)" "$(stat_total sample_throttled)"
	expect_match "$(cat $TRACING/trace)" 'throttle: pause_ns=[1-9]'
}

test_register_accesses() {
	trace_only oprofile:pmu_read oprofile:pmu_write
	set_slot 0 "$OP_CYCLES" $((0x200000))
	sample_until sample_received 5
	caller='[a-z0-9_.]+\+0x[0-9a-f]+/0x[0-9a-f]+ \[oprofile\]$'
	# A counter starts one period short of its overflow.
	expect_match "$(cat $TRACING/trace)" "pmu_write: register=[A-Z0-9_]+ value=0xf*ffe00000 $caller"
	expect_match "$(cat $TRACING/trace)" "\] [dD].[hHzZ].* pmu_read: register=[A-Z0-9_]+ value=0x"
}

run_tests test_each_overflow_and_loss test_each_throttle test_register_accesses
