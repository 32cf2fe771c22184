#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The longest that a sample keeps a real-time task from running, for each kind of sample.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

HERE=$PWD

# Under --icount=1 an instruction takes 2 ns.
longest_in_instructions() {
	echo $(($("$HERE/longest_gap") / 2))
}

# measure NAME DEPTH STACK_SIZE BOUND: the bound is on what a sample adds to a bare tick.
measure() {
	put backtrace_depth "$2"
	put stack_size "$3"
	put enable 1
	longest=$(longest_in_instructions)
	put enable 0
	echo "$1: $longest instructions" | tee -a "$OUT/figures"
	expect_between "$(stat_total sample_received)" 50 1000
	expect_between "$longest" 0 $((tick + $4))
}

test_a_sample_holds_the_cpu_only_briefly() {
	mount_fs
	tick=$(longest_in_instructions)
	echo "no run: $tick instructions" | tee "$OUT/figures"
	set_slot 0 "$OP_CYCLES" 500009
	measure flat 0 0 5000
	measure 'deepest call chain' 256 0 20000
	measure 'default stack copy' 256 16384 25000
	measure 'largest stack copy' 256 49152 60000
}

test_table_unwinding_holds_the_cpu_only_briefly() {
	opcontrol --session-dir=s --no-vmlinux --event=CPU_CYCLES:500009 --callgraph=256 --start
	longest=$(longest_in_instructions)
	opcontrol --shutdown
	echo "deepest table unwinding: $longest instructions" | tee -a "$OUT/figures"
	expect_between "$(stat_total unwind_rule_hit)" 60 1000
	expect_between "$longest" 0 80000
}

run_tests test_a_sample_holds_the_cpu_only_briefly test_table_unwinding_holds_the_cpu_only_briefly
