#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The costliest settings: count 1 in every slot, with the deepest call graphs.
# test_deep.py checks the workload's speed and the report.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

# 4,000 frames are more than the largest stack copy holds.
WORKLOAD="$WORKLOADS/nested 40 4000"

# flood NAME STACK_SIZE
flood() {
	mount_fs
	$WORKLOAD >"$OUT/alone.out"
	put backtrace_depth 256
	put stack_size "$2"
	# Make the ring large. A sample that is lost costs less, and would make the test easier.
	put cpu_buffer_size 400000
	set_every_slot_to_count_1

	start_reader "$1"
	put enable 1
	$WORKLOAD >"$OUT/$1.out"
	# Time the stop while another workload keeps the interrupts coming.
	"$WORKLOADS/nested" 4000 4000 >/dev/null &
	usleep 10000
	before=$(centiseconds)
	put enable 0
	expect_between $(($(centiseconds) - before)) 0 200
	kill $!
	wait "$reader"
	keep_state "$1"
}

test_frame_pointers() {
	flood fp 0
}

test_stack_copies() {
	flood stack 49152
}

run_tests test_frame_pointers test_stack_copies
