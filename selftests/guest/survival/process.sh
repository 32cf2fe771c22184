#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Tests the recorder as a Unix process: signals, stalled pipes, clock steps and odd paths.
# test_process.py reads the recordings.
. ../lib.sh
# shellcheck source=selftests/guest/tools/common.sh
. ./common.sh

export OPROFILE_DAEMONRC=daemonrc

is_sampling() {
	grep -qs 1 $FS/enable
}

has_stopped() {
	! is_sampling
}

has_exited() {
	! grep -qs '^State:.[^Z]' "/proc/$1/status"
}

# The command must inherit the same ignored signals: the mask has bits 1, 2 and 15.
test_ignored_signals_stay_ignored() {
	sh -c "trap '' HUP INT TERM; exec $HERE/in_foreground operf -o $OUT/ignored.data sh -c '
		kill -HUP \$PPID; kill -INT \$PPID; kill -TERM \$PPID; sleep 2
		grep SigIgn /proc/self/status >ignored; $WORKLOADS/split 30'" >/dev/null
	expect_match "$(cat ignored)" '0000000000004003$'
}

test_a_daemon_started_under_nohup_still_dumps_and_ends() {
	shrink_kallsyms
	(trap '' HUP TERM && opcontrol --session-dir=s --start)
	daemon=$(cat s/lock)
	mv s/samples/oprofiled.log old.log
	kill -HUP "$daemon"
	wait_for test -e s/samples/oprofiled.log
	kill -TERM "$daemon"
	wait_for has_exited "$daemon"
}

# fill_pipe ERRORS: leaves operf blocked on a full pipe, whose other end is descriptor 7.
fill_pipe() {
	mkfifo pipe
	operf -e CPU_CYCLES:20000 -o - --system-wide >pipe 2>"$1" &
	operf=$!
	exec 7<pipe
	wait_for is_sampling
	"$WORKLOADS/split" 100 >/dev/null
	wait_for grep -q pipe_write /proc/$operf/wchan
}

# expect_failure_within CENTISECONDS
expect_failure_within() {
	before=$(centiseconds)
	status=0
	wait "$operf" || status=$?
	expect_between $(($(centiseconds) - before)) 0 "$1"
	expect_eq "$status $(cat $FS/enable)" "1 0"
}

test_a_signal_ends_a_stalled_output() {
	fill_pipe log
	kill -INT $operf
	sleep 2
	has_stopped
	expect_failure_within 600
	expect_match "$(cat log)" 'standard output is stalled'
}

test_a_second_signal_ends_it_at_once() {
	fill_pipe log
	kill -TERM $operf
	sleep 1.5
	kill -TERM $operf
	expect_failure_within 100
}

test_stalled_messages_do_not_hold_it_up() {
	fill_pipe pipe
	kill -TERM $operf
	expect_failure_within 1500
}

test_a_slow_reader_gets_every_sample_after_a_signal() {
	fill_pipe "$OUT/slow.out"
	kill -TERM $operf
	for _ in 1 2 3 4; do
		sleep 2
		dd bs=8192 count=1 <&7 2>/dev/null
	done >"$OUT/slow.data"
	has_stopped
	cat <&7 >>"$OUT/slow.data"
	wait $operf
}

test_a_signal_ends_the_wait_for_a_reader() {
	mkfifo pipe
	operf -o pipe --system-wide 2>log &
	operf=$!
	wait_for is_sampling
	kill -TERM $operf
	expect_failure_within 200
}

# step_the_clock NAME SECONDS: while the recorder is stopped, a program runs and is overwritten,
# a JIT that has already exited leaves its map, and the clock is stepped.
step_the_clock() {
	cp "$WORKLOADS/split" replaced
	cp "$WORKLOADS/split" untouched
	rm -f /tmp/perf-99990.map
	echo '1000 10 stale' >/tmp/perf-99991.map
	sleep 1
	operf -d "$1" sh -c "kill -STOP \$PPID; ./untouched 5; ./replaced 5
		sleep 0.1; cat $WORKLOADS/syscalls >replaced
		date -s @\$((\$(date +%s) + $2)); echo '1000 10 new' >/tmp/perf-99990.map
		kill -CONT \$PPID" >/dev/null
	date -s "@$(($(date +%s) - $2))" >/dev/null
	rm /tmp/perf-9999[01].map
	expect_eq "$(cd "$1/samples/current" && echo *.map)" perf-99990.map
	keep_session "$1" "$1"
}

test_a_step_of_the_clock_changes_nothing() {
	shrink_kallsyms
	step_the_clock forward 3600
	step_the_clock backward -3600
}

# Leaves the file "f" as a power cut can: with zeros after its last record.
crash_operf() {
	operf -e CPU_CYCLES:20000 -o f --system-wide 2>/dev/null &
	wait_for is_sampling
	"$WORKLOADS/split" 100 >/dev/null
	wait_for test "$(wc -c <f)" -gt 100000
	kill -KILL $!
	wait_for has_stopped
	head -c 8192 /dev/zero >>f
}

test_an_output_file_is_repaired() {
	crash_operf
	expect_match "$(operf -o f true 2>&1)" 'was killed.*repaired'
	cp f.old "$OUT/next_start.data"
	crash_operf
	expect_match "$(operf --repair=f 2>&1)" 'was killed.*repaired'
	cp f "$OUT/on_request.data"
	expect_match "$(operf --repair=f 2>&1)" 'left as it is'
	cmp f "$OUT/on_request.data"
	expect_error 'cannot repair absent' operf --repair=absent
	expect_error 'cannot run' operf -o g no-such-command
	expect_eq "$(find . -name '*unfinished')" ""
}

test_status_with_any_bytes_in_a_path() {
	opcontrol --status --json --session-dir="$(printf '/tmp/\303\251\351"\\\001x')" >"$OUT/status.json"
}

run_tests test_ignored_signals_stay_ignored test_a_daemon_started_under_nohup_still_dumps_and_ends \
	test_a_signal_ends_a_stalled_output test_a_second_signal_ends_it_at_once \
	test_stalled_messages_do_not_hold_it_up test_a_slow_reader_gets_every_sample_after_a_signal \
	test_a_signal_ends_the_wait_for_a_reader test_a_step_of_the_clock_changes_nothing \
	test_an_output_file_is_repaired test_status_with_any_bytes_in_a_path
