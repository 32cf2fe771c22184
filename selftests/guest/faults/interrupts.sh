#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records while QEMU drops one counter overflow, or disconnects the PMU's interrupt.
# test_interrupts.py checks how long it took for samples to resume.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

prepare() {
	trap 'pmu-fault cut 0; pmu-fault swallow 0' EXIT
	mount_fs
	set_slot 0 "$OP_CYCLES" 400000
}

# with_fault FAULT MILLIONS: runs the workload, with the fault due at the 50th overflow.
with_fault() {
	pmu-fault "$1" 50
	"$WORKLOADS/split" "$2"
}

test_record_with_one_overflow_swallowed() {
	prepare
	record swallowed with_fault swallow 150
	expect_eq "$(pmu-fault swallow)" 0
}

test_record_with_the_interrupt_cut_in_mid_run() {
	prepare
	record cut with_fault cut 400
}

test_an_interrupt_that_never_comes_is_polled_from_the_start() {
	prepare
	pmu-fault cut 1
	put enable 1
	expect_eq "$(cat $FS/active_backend)" poll
	expect_match "$(cat $FS/status)" 'no overflow interrupt arrives on CPU 0'
	expect_sampled 0
}

run_tests test_record_with_one_overflow_swallowed \
	test_record_with_the_interrupt_cut_in_mid_run \
	test_an_interrupt_that_never_comes_is_polled_from_the_start
