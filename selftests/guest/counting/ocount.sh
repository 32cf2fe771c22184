#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Compares ocount's totals with loops of a known number of instructions.

# shellcheck source=selftests/guest/counting/counts.sh
. ./counts.sh

test_a_command_is_counted_apart_from_a_busy_process() {
	need_process_counts
	"$LOOP" 100000 &
	for backend in $(counting_backends); do
		expect_millions "$(count_instructions --backend="$backend" "$LOOP" 40)" 40
		expect_eq "$(cat $FS/active_backend)" "$backend"
	done
}

test_threads_children_and_orphans_are_counted() {
	need_process_counts
	count=$(count_instructions "$LOOP" 80 family 2>warnings)
	if grep -q 'no TRACEPOINTS' warnings; then
		expect_between "$count" 40000000 60100000
	else
		expect_millions "$count" 80
	fi
}

test_a_running_process_is_counted_by_interval_and_cpu() {
	need_process_counts
	"$LOOP" 100 late &
	expect_millions "$(count_instructions --pid $! --separate-cpu --interval=150)" 100
	expect_eq "$(head -n 1 counts.csv)" event,count,mode,cpu,seconds,ratio
	expect_match "$(sed -n 3p counts.csv)" '^INSTRUCTIONS,0,[a-z]+,0,0\.3[0-9]+,$'
}

# The total includes the kernel's ticks, and the starts of the shell and its commands.
test_the_system_is_counted() {
	"$LOOP" 60 late &
	expect_millions "$(count_instructions --system-wide sh -c "$LOOP 40; sleep 2")" 100 50000
}

# At --icount=1 an instruction takes two cycles, and one in 32 of the loop's is a branch.
test_ratios_are_printed() {
	need_process_counts
	expect_match "$(ocount "$LOOP" 20 2>&1)" '^ +20,[0-9]{3},[0-9]{3}  INSTRUCTIONS  \(0.50 instructions per cycle\)$'
	# QEMU's arm64 CPU has no event for mispredicted branches.
	[ "$OP_ISA" = arm64 ] ||
		expect_match "$(ocount -e branches,BRANCH_MISSES:100000 -o - "$LOOP" 32)" \
			'BRANCH_MISSES  \(0.00% of branches\)'
	ocount -e BRANCHES --format=csv -o counts.csv "$LOOP" 320
	expect_millions "$(sum_of BRANCHES)" 10 100000
}

test_time_stands_in_for_cycles() {
	need_process_counts
	ocount --backend=timer --format=csv -o counts.csv sh -c "sleep 1; $LOOP 100" 2>warnings
	expect_millions "$(sum_of TIMER)" 200 100000
	expect_match "$(cat warnings)" 'Time on a timer stands in'
	expect_error 'cannot count .* for kernel or user code alone' \
		ocount --backend=timer -e CPU_CYCLES:0:0:1 true
}

test_refusals_name_their_cause() {
	mount_fs
	expect_error "more counters than the $(slot_count) " \
		ocount -e "$(yes CPU_CYCLES | head -n $(($(slot_count) + 1)))" true
	expect_error 'nothing to count' ocount
	expect_error 'milliseconds from 10' ocount -i 1 true
	expect_error 'cannot run ./absent' ocount -a ./absent
	expect_error 'cannot write the counts' ocount -a -o /dev/full true
	[ "$OP_TARGET" != armv7-minimal ] || expect_error 'TRACEPOINTS or PERF_EVENTS' ocount true
	ocount -a sh -c 'exit 7' 2>/dev/null || status=$?
	expect_eq "$status $(cat $FS/0/sample $FS/count_pid | xargs)" "7 1 0"
}

test_a_killed_ocount_frees_the_counters() {
	mount_fs
	ocount --system-wide 2>/dev/null &
	wait_for grep -q 1 $FS/enable
	kill -KILL $!
	wait_for grep -q 0 $FS/enable
	operf -o data -a "$LOOP" 10 2>log
	expect_match "$(cat log)" 'operf: [1-9][0-9]* samples'
}

run_tests test_a_command_is_counted_apart_from_a_busy_process \
	test_threads_children_and_orphans_are_counted \
	test_a_running_process_is_counted_by_interval_and_cpu test_the_system_is_counted \
	test_ratios_are_printed test_time_stands_in_for_cycles test_refusals_name_their_cause \
	test_a_killed_ocount_frees_the_counters
