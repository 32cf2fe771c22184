#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Counts with nothing but echo and cat: the files N/sample, N/total and count_pid.

# shellcheck source=selftests/guest/counting/counts.sh
. ./counts.sh

count_in_slot() {
	set_slot "$1" "$2" 0
	put "$1/sample" 0
}

# Both slots count the same cycles, one of them by sampling. The samples' own cost is in both.
test_a_slot_counts_beside_one_that_samples() {
	mount_fs
	[ "$OP_ISA" = armv6 ] && second=$OP_INSTRUCTIONS each=2 || second=$OP_CYCLES each=1
	count_in_slot 0 "$second"
	set_slot 1 "$OP_CYCLES" 200000
	record both "$LOOP" 100
	counted=$(($(cat $FS/0/total) * each / 1000000))
	expect_between $counted 200 230
	expect_millions "$(cat $FS/1/total)" $counted 10000
	expect_eq "$(cat $FS/0/cpu_totals)" "0 $(cat $FS/0/total)"
}

test_a_total_grows_while_counting_and_restarts_from_zero() {
	mount_fs
	count_in_slot 1 "$OP_CYCLES"
	for _ in first second; do
		put enable 1
		"$LOOP" 50
		expect_between "$(cat $FS/1/total)" 100000000 115000000
		put enable 0
	done
	expect_eq "$(cat $FS/0/total) $(stat_total sample_received)" "0 0"
	put count_pid 4194303
	expect_error . put enable 1
	expect_between "$(cat $FS/1/total)" 100000000 125000000
}

test_counting_leaves_unread_samples_alone() {
	mount_fs
	put enable 1
	"$LOOP" 20
	put enable 0
	ocount --system-wide true 2>/dev/null
	expect_between "$(wc -c <$FS/buffer)" $((48 * $(stat_total sample_received))) 1000000
}

run_tests test_a_slot_counts_beside_one_that_samples \
	test_a_total_grows_while_counting_and_restarts_from_zero \
	test_counting_leaves_unread_samples_alone
