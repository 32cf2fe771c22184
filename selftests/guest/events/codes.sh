#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Event codes, unit masks and extra bits: those that the CPU has are counted, others are refused.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

# refused EVENT UNIT_MASK REGEX: a start with this event must fail, for a reason that matches.
refused() {
	set_slot 0 "$1" 100000
	put 0/unit_mask "$2"
	expect_error Invalid put enable 1
	expect_match "$(tail -n 1 $FS/status)" "refused: .*($3)"
}

need_intel() {
	grep -q GenuineIntel /proc/cpuinfo || skip "only Intel has this"
}

# Prints how many samples 10 million instructions give.
count_samples() {
	put enable 1
	"$WORKLOADS/split" 10 >/dev/null
	put enable 0
	stat_total sample_received
}

test_what_the_cpu_lacks_is_refused() {
	mount_fs
	refused 0x10000 0 "this CPU's end at"
	refused "$OP_CYCLES" 0x100 "this CPU's end at"
	refused "$OP_CYCLES" 0x55 "lacks|end at"
	case $OP_TARGET in
	arm*) refused 0x3f 0 lacks && refused 0xfe 0 lacks ;;
	*-intel) refused 0x2e 0x41 'lacks the event in slot 0, LLC_MISSES' ;;
	esac
}

test_more_events_than_counters_are_refused() {
	[ "$OP_TARGET" != x86_64-amd ] || skip "each of its counters counts anything"
	mount_fs
	for slot in $(seq 1 $(($(slot_count) - 1))); do
		set_slot "$slot" "$OP_NEVER" 100000
	done
	refused "$OP_NEVER" 0 'more events than counters|no counter is free'
}

test_only_the_three_extra_fields_reach_the_register() {
	[ "$OP_ISA" = x86_64 ] || skip "only x86 has extra"
	mount_fs
	for bit in 0 8 16 17 19 20 21 22 32 40; do
		put 0/extra $((1 << bit))
		refused "$OP_INSTRUCTIONS" 0 extra
	done
	put 0/extra $((1 << 24))
	expect_between "$(count_samples)" 100 200
	# A counter mask of 2 counts cycles that retire two instructions. The model has none.
	put 0/extra $((2 << 24))
	expect_eq "$(count_samples) $(cat $FS/active_backend)" "0 native"
}

test_a_unit_mask_reaches_the_register() {
	need_intel
	mount_fs
	set_slot 0 0x3c 100000
	put 0/unit_mask 1
	# The model's reference clock runs at a tenth of the core's.
	expect_between "$(count_samples)" 20 40
}

test_a_constrained_event_is_left_to_perf() {
	need_intel
	mount_fs
	set_slot 0 0x51 100000
	put 0/unit_mask 1
	put enable 1
	expect_eq "$(cat $FS/active_backend)" perf
	expect_match "$(cat $FS/status)" 'knows which counters can count r0151'
}

run_tests test_what_the_cpu_lacks_is_refused test_more_events_than_counters_are_refused \
	test_only_the_three_extra_fields_reach_the_register \
	test_a_unit_mask_reaches_the_register test_a_constrained_event_is_left_to_perf
