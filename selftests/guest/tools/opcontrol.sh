#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Tests opcontrol and oprofiled. test_opcontrol.py reads the recordings.
. ../lib.sh
. ./common.sh

export OPROFILE_DAEMONRC=daemonrc

test_life_cycle() {
	shrink_kallsyms
	opcontrol --setup --session-dir=s --event=CPU_CYCLES:100000
	opcontrol --setup
	opcontrol --start
	expect_error 'already running' oprofiled --session-dir=s --events=
	expect_error 'another recorder' oprofiled --session-dir=other
	"$WORKLOADS/syscalls" 20000
	opcontrol --reset
	"$WORKLOADS/split" 30
	opcontrol --save=first
	expect_error 'already exists' opcontrol --save=first
	"$WORKLOADS/split" 30
	opcontrol --stop
	opcontrol --status --json >"$OUT/status.json"
	opcontrol --shutdown
	[ ! -e s/lock ]
	[ -s s/samples/current/kallsyms ]
	cp s/samples/first/perf.data "$OUT/saved.data"
	cp s/samples/current/perf.data "$OUT/last.data"
	opcontrol --deinit
	[ ! -e "$FS" ]
	[ ! -e /sys/module/oprofile/initstate ]
}

test_survives_a_vanished_session_and_a_kill() {
	shrink_kallsyms
	opcontrol --session-dir=s --event=CPU_CYCLES --start
	mv s gone
	wait_for test -s s/lock
	"$WORKLOADS/split" 30
	opcontrol --dump
	kill -KILL "$(cat s/lock)"
	wait_for grep -q 0 "$FS/enable"
	opcontrol --start
	opcontrol --shutdown
	cp s/samples/previous/perf.data "$OUT/killed.data"
}

test_signals_nobody_else() {
	sleep 1000 &
	mkdir s
	for content in "$!" "" junk; do
		printf %s "$content" >s/lock
		opcontrol --session-dir=s --shutdown
		expect_error 'no daemon' opcontrol --session-dir=s --dump
	done
	grep -q 'State:.[SR]' /proc/$!/status
	kill $!
}

test_refusals_keep_the_settings() {
	shrink_kallsyms
	opcontrol --session-dir=s --event=CPU_CYCLES:200000
	cp daemonrc before
	expect_error 'did you mean' opcontrol --event=CYCLES --start
	expect_error 'count of' opcontrol --event=CPU_CYCLES:-5
	expect_error 'refuse' opcontrol --event=CPU_CYCLES:300000 --start \
		--cpu-buffer-size=5592405 --buffer-size=16777216
	cmp daemonrc before
	expect_eq "$(cat "$FS/0/count") $(cat "$FS/enable")" "200000 0"
	[ ! -e s/lock ]
	[ ! -e s/samples/current ]
}

test_lists_events() {
	expect_match "$(ophelp)" CPU_CYCLES
	expect_eq "$(opcontrol --list-events)" "$(ophelp)"
	expect_eq "$(ophelp cpu_cycles)" $((OP_CYCLES))
}

run_tests test_life_cycle test_survives_a_vanished_session_and_a_kill test_signals_nobody_else \
	test_refusals_keep_the_settings test_lists_events
