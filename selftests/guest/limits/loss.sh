#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records more than the rings hold. test_loss.py checks that every loss is counted.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

# Like record in lib.sh, but nothing reads the buffer until sampling has stopped.
record_unread() {
	name=$1
	shift
	put enable 1
	"$@" >"$OUT/$name.out"
	put enable 0
	keep_state "$name"
	cat $FS/buffer >"$OUT/$name.data"
}

stall_the_reader() {
	for _ in 1 2 3; do
		kill -STOP "$reader"
		"$WORKLOADS/split" 150
		kill -CONT "$reader"
		put dump 1
		usleep 20000
	done
}

tiny_ring() {
	mount_fs
	put cpu_buffer_size 64
	set_slot 0 "$OP_CYCLES" 200000
	[ "$OP_BACKEND" = timer ] || set_slot 1 "$OP_INSTRUCTIONS" 170000
}

test_record_into_a_tiny_ring_unread() {
	tiny_ring
	record_unread unread "$WORKLOADS/split" 150
}

test_record_with_a_stalling_reader() {
	tiny_ring
	record stalled stall_the_reader
}

test_record_1000_execs_unread() {
	mount_fs
	record_unread execs "$WORKLOADS/churn" idle "$(affordable 1000)"
}

test_record_into_a_tiny_side_band_ring() {
	mount_fs
	put buffer_watershed 256
	put buffer_size 1024
	record_unread side_band "$WORKLOADS/churn" idle 100
}

run_tests test_record_into_a_tiny_ring_unread test_record_with_a_stalling_reader \
	test_record_1000_execs_unread test_record_into_a_tiny_side_band_ring
