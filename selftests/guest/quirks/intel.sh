#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The rules of single Intel models. The guest is a Nehalem.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

# start_with CODE UNIT_MASK BACKEND
start_with() {
	set_slot 0 "$1" 100000
	put 0/unit_mask "$2"
	expect_backend "$3"
	put enable 0
}

# Prints the traced writes as REGISTER=VALUE, on one line.
writes() {
	sed -n 's/.* register=\([^ ]*\) value=0x0*\([^ ]\{1,\}\) .*/\1=0x\2/p' $TRACING/trace | xargs
}

test_the_distributed_reference_clock_is_accepted() {
	mount_fs
	start_with 0x3c 8 native
}

# The model lacks these registers, so perf may refuse the start in its turn.
test_events_that_need_an_extra_register_are_left_to_perf() {
	mount_fs
	for config in 100b 40ad 04c2 0127; do
		set_slot 0 "0x${config#??}" 100000
		put 0/unit_mask "0x${config%??}"
		put enable 1 || true
		expect_match "$(cat $FS/status)" "knows which counters can count r$config"
		put enable 0
	done
}

test_events_of_the_first_two_counters_go_there() {
	trace_only oprofile:pmu_write
	for code in 4c 52 53; do
		start_with 0x$code 1 native
		expect_match "$(writes)" "EVTSEL[01]=0x5301$code"
	done
}

test_dummy_events_run_before_the_real_one() {
	trace_only oprofile:pmu_write
	start_with "$OP_BRANCHES" 0 native
	dummies='EVTSEL0=0x4300b5 CTR0=0x0 EVTSEL1=0x4300d2 CTR1=0x0 EVTSEL2=0x4300b1 CTR2=0x0'
	dummies="$dummies EVTSEL3=0x4300b1 CTR3=0x0 GLOBAL_CTRL=0xf GLOBAL_CTRL=0x0"
	# EVTSEL0 gets its old value back. perf may have left an event there, but not enabled.
	disabled='0x(0|[1-3][0-9a-f]{5})'
	expect_match "$(writes)" "GLOBAL_CTRL=0x0 $dummies EVTSEL0=$disabled .*=0x5300c4"
}

# On a hybrid CPU, perf gives a raw event (type 4) to the big cores alone.
test_perf_gets_architectural_events_by_their_generic_numbers() {
	echo 'p:create perf_event_create_kernel_counter type=+0(%di):u32 config=+8(%di):x64' \
		>$TRACING/kprobe_events
	trap ': >$TRACING/set_event; : >$TRACING/kprobe_events' EXIT
	trace_only kprobes:create
	put backend perf
	start_with "$OP_BRANCHES" 0 perf
	expect_match "$(cat $TRACING/trace)" 'type=0 config=0x4$'
	expect_eq "$(grep -c type=4 $TRACING/trace)" 0
	start_with "$OP_BRANCHES" 1 perf
	expect_match "$(cat $TRACING/trace)" 'type=4 config=0x1c4$'
}

run_tests test_the_distributed_reference_clock_is_accepted \
	test_events_that_need_an_extra_register_are_left_to_perf \
	test_events_of_the_first_two_counters_go_there \
	test_dummy_events_run_before_the_real_one \
	test_perf_gets_architectural_events_by_their_generic_numbers
