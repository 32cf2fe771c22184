#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Compares what opcontrol --doctor finds with what each target is known to have.
. ../lib.sh
. ./common.sh

finds() {
	expect_match "$(cat report)" "^$1"
}

test_describes_the_target_and_leaves_no_trace() {
	opcontrol --doctor >report
	cp report "$OUT/doctor.txt"
	[ ! -e $FS ]
	finds 'ok +Module '
	case $OP_BACKEND in
	native) finds 'ok +Back end +native' ;;
	perf) finds '[a-z]+ +Back end +perf' ;;
	poll) finds 'lacks +Interrupt' ;;
	timer) finds 'lacks +Counters' ;;
	esac
	finds 'ok +Mappings'
	case $OP_ISA in
	arm*) finds 'note +Port I/O' ;;
	*) finds 'ok +Port I/O' ;;
	esac
	expect_eq "$(grep -c '^ *Cure: ' report)" "$(grep -c ^lacks report)"
}

test_a_cure_works() {
	level=$(cat /proc/sys/kernel/kptr_restrict)
	trap 'echo "$level" >/proc/sys/kernel/kptr_restrict' EXIT
	echo 2 >/proc/sys/kernel/kptr_restrict
	opcontrol --doctor >report
	grep -A 1 '^lacks *Kernel symbols' report | sed -n 's/.*run "\(.*\)".*/\1/p' | sh
	opcontrol --doctor >report
	finds 'ok +Kernel symbols'
}

test_spares_settings_runs_and_unread_data() {
	mount_fs
	set_slot 1 "$OP_CYCLES" 123456
	opcontrol --doctor >report
	expect_eq "$(cat $FS/0/enabled $FS/1/count $FS/backtrace_depth | xargs)" "0 123456 0"
	put enable 1
	opcontrol --doctor >report
	finds 'note +Back end'
	expect_eq "$(cat $FS/enable)" 1
	put enable 0
	taken=$(stat_total sample_received)
	opcontrol --doctor >report
	finds 'note +Back end'
	expect_between "$(wc -c <$FS/buffer)" $((taken * 48 + 1)) 9999999
}

run_tests test_describes_the_target_and_leaves_no_trace test_a_cure_works \
	test_spares_settings_runs_and_unread_data
