#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Tests the tools with running processes, terminals and signals. test_live.py reads the recordings.
. ../lib.sh
. ./common.sh

ON_TERMINAL=$PWD/on_terminal

test_follows_a_running_process_until_it_ends() {
	mkfifo go
	sh -c "read -r _ <go; $WORKLOADS/split 20; exec $WORKLOADS/syscalls 1000" >/dev/null &
	echo $! >"$OUT/watched.pid"
	operf -e CPU_CYCLES -o "$OUT/watched.data" --pid $! 2>log &
	wait_for grep -q Ctrl-C log
	"$WORKLOADS/split" 3 >/dev/null
	echo >go
	wait $!
}

test_chooses_a_back_end_for_one_run() {
	[ "$OP_BACKEND" = native ] || skip "this guest has no counters"
	for backend in timer poll native; do
		expect_match "$(operf --backend=$backend -o a "$WORKLOADS/split" 5 2>&1)" \
			"[1-9][0-9]* samples, 0 lost, $backend back end"
	done
	expect_error 'refused to start' operf --backend=perf -o a true
	expect_error 'one of auto' operf --backend=fast true
	expect_match "$(cat $FS/backend)" '\[auto\]'
}

test_counts_on_a_terminal_and_ends_on_ctrl_c() {
	status=0
	"$ON_TERMINAL" "$(printf ' samples\033[K')" operf -o "$OUT/typed.data" sh -c \
		"trap 'echo interrupted' INT; $WORKLOADS/split 20; sleep 60; sleep 1; exit 5" \
		>"$OUT/typed.screen" || status=$?
	expect_eq "$status $(cat $FS/enable)" "5 0"
	expect_eq "$(grep -c interrupted "$OUT/typed.screen")" 1
	expect_error 'not text' "$ON_TERMINAL" never operf -o - true
}

test_names_the_missing_module() {
	loader=$(cat /proc/sys/kernel/modprobe)
	trap 'echo "$loader" >/proc/sys/kernel/modprobe' EXIT
	echo /bin/false >/proc/sys/kernel/modprobe
	rmmod oprofile
	for command in 'operf true' 'opcontrol --start' oprofiled ophelp; do
		expect_error 'module is not loaded.*make install' sh -c "$command"
	done
	expect_error 'lacks +Module ' opcontrol --doctor
	expect_eq "$(ls)" ""
	[ ! -e $FS ]
}

test_names_the_missing_privilege() {
	for command in 'operf true' 'opcontrol --start' 'opcontrol --doctor' oprofiled; do
		expect_error "^${command% *}: .*CAP_SYS_ADMIN.*as root" su nobody -c "$command"
	done
	mount_fs
	expect_match "$(su nobody -c ophelp)" CPU_CYCLES
	expect_match "$(su nobody -c 'opcontrol --status')" 'is not running'
}

run_tests test_follows_a_running_process_until_it_ends test_chooses_a_back_end_for_one_run \
	test_counts_on_a_terminal_and_ends_on_ctrl_c test_names_the_missing_module \
	test_names_the_missing_privilege
