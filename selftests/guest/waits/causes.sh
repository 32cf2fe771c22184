#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records a program whose waits are known. test_causes.py checks the reports.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

WAITER=$PWD/waiter

test_record_sleeps_locks_and_pipes() {
	operf --off-cpu -o "$OUT/ratio.data" "$WAITER" ratio
	expect_eq "$(stat_total wait_thinned) $(stat_total sample_lost_overflow) $(cat $FS/off_cpu)" "0 0 0"
	optop -e off_cpu --input="$OUT/ratio.data" >table
	cat table
	expect_match "$(cat table)" '\[kernel\] +(futex_wait[a-z_]*|futex_do_wait)$'
	expect_match "$(cat table)" '\[kernel\] +(anon_)?pipe_read$'
}

test_record_two_processes_on_one_cpu() {
	operf --off-cpu -o "$OUT/compete.data" "$WAITER" compete
}

# With nothing but the files, and stacks that are copied.
test_record_a_wait_that_never_ends() {
	mount_fs
	put off_cpu 1
	put backtrace_depth 32
	put stack_size 8192
	put frequency 10
	record hang sh -c "$WAITER hang & sleep 3.5"
}

run_tests test_record_sleeps_locks_and_pipes test_record_two_processes_on_one_cpu \
	test_record_a_wait_that_never_ends
