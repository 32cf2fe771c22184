#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Tests operf as a user runs it. test_operf.py reads the recordings.
. ../lib.sh
. ./common.sh

CURRENT=oprofile_data/samples/current

status_of() {
	"$@" >/dev/null 2>&1 && echo 0 || echo $?
}

test_keeps_the_command_and_its_children() {
	sh -c 'while :; do :; done' &
	operf -e ' cpu_cycles : 100000' -d 'é t' sh -c "$WORKLOADS/split 30; :" 2>"$OUT/children.log"
	kill $!
	echo $! >"$OUT/bystander.pid"
	cd 'é t/samples/current'
	expect_eq "$(stat -c %a . perf.data kallsyms | xargs)" "700 600 600"
	grep -q ' schedule$' kallsyms
	cp perf.data "$OUT/children.data"
}

test_streams_and_merges() {
	operf -e CPU_CYCLES -o - "$WORKLOADS/split" 50 >"$OUT/piped.data"
	operf -e CPU_CYCLES -o "$OUT/merged.data" --aggregate=60 "$WORKLOADS/split" 50 2>"$OUT/merged.log"
	operf -e CPU_CYCLES -o "$OUT/image.data" -s --image="$WORKLOADS/split" \
		sh -c "$WORKLOADS/syscalls 20000; $WORKLOADS/split 30; :"
	operf -e CPU_CYCLES -o "$OUT/graph.data" -g "$WORKLOADS/split" 30
	expect_eq "$(cat "$FS/backtrace_depth")" 0
}

test_returns_the_commands_status() {
	expect_eq "$(status_of operf -o a sh -c 'exit 7')" 7
	expect_eq "$(status_of operf -o a sh -c 'kill -9 $$')" 137
	expect_eq "$(status_of operf -o a no-such-command)" 127
	expect_eq "$(status_of operf)" 2
}

test_bad_input_changes_nothing() {
	shrink_kallsyms
	expect_error 'did you mean CPU_CYCLES' operf -e CPU_CYCLS true
	expect_error 'tracepoint, and we do not sample' operf -e sched:sched_switch true
	[ ! -e /sys/kernel/tracing/events/sched ] || expect_error 'tracepoint' operf -e sched_switch true
	expect_error 'did you mean' operf -e cycles:u true
	expect_error 'more counters' operf -e "$(yes CPU_CYCLES | head -n 20 | tr '\n' ,)" true
	expect_error 'no process' operf --pid 999999
	[ ! -e oprofile_data ]
	mkdir -p $CURRENT
	echo old >$CURRENT/perf.data
	expect_error 'refuse' operf --cpu-buffer-size=5592405 --buffer-size=16777216 true
	expect_eq "$(cat $CURRENT/perf.data) $(ls oprofile_data/samples)" "old current"
	mkdir planted elsewhere
	ln -s ../elsewhere planted/samples
	expect_error 'is a link' operf -d planted true
	expect_eq "$(ls elsewhere)" ""
}

test_interrupt_finishes_the_recording() {
	operf -e CPU_CYCLES -o "$OUT/interrupted.data" --system-wide 2>log &
	wait_for grep -q Ctrl-C log
	"$WORKLOADS/split" 30
	kill -INT $!
	wait $!
	expect_eq "$(cat "$FS/enable")" 0
}

test_limit_and_full_disk() {
	operf -e CPU_CYCLES:50000 -o "$OUT/limited.data" --max-size=64K "$WORKLOADS/split" 60 2>log
	expect_match "$(cat log)" 'size limit'
	mkdir small
	mount -t tmpfs -o size=64k none small
	expect_error 'No space left' operf -e CPU_CYCLES:50000 -o small/a "$WORKLOADS/split" 60
	cp small/a "$OUT/full.data"
	umount small
}

test_shows_substitutions() {
	expect_match "$(operf -e CPU_CYCLES:1 -o a true 2>&1)" 'operf: warning: .*000'
	expect_match "$(operf --kernel-range=1,2 -o a true 2>&1)" 'has no effect'
}

run_tests test_keeps_the_command_and_its_children test_streams_and_merges \
	test_returns_the_commands_status test_bad_input_changes_nothing \
	test_interrupt_finishes_the_recording test_limit_and_full_disk test_shows_substitutions
