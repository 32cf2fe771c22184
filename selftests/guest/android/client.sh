#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Drives the module and oprofiled with Android's own opcontrol.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

CLIENT=$PWD/android-opcontrol
SESSION=/data/oprofile

case $OP_ISA in
arm*) CYCLES=CPU_CYCLES ;;
*) CYCLES=CPU_CLK_UNHALTED ;;
esac
case $OP_ISA in
armv6) INSTRUCTIONS=INSN_EXECUTED ;;
armv7 | arm64) INSTRUCTIONS=INSTR_EXECUTED ;;
*) INSTRUCTIONS=INST_RETIRED ;;
esac

# Runs Android's opcontrol. It can fail and still exit with 0, so any text on standard error counts
# as a failure too.
client() {
	"$CLIENT" "$@" 2>errors || fail "$* exited with $?: $(cat errors)"
	expect_eq "$(cat errors)" "" "from $*"
}

# begin OPTION...: sets up and starts a run. A process is started first, to check that those older
# than the run get their names.
begin() {
	[ -x "$CLIENT" ] || skip "COMPAT_DIR has no clients/opcontrol.cpp"
	mkdir -p /data
	start_older
	client "$@"
}

start() {
	client --start
	expect_eq "$(cat $FS/enable)" 1
}

has_ended() {
	! grep -q . "/proc/$1/cmdline" 2>/dev/null
}

# finish NAME: stops the run, and copies the recording before --shutdown deletes it.
finish() {
	client --stop
	expect_eq "$(cat $FS/enable)" 0
	client --dump
	keep_session "$1" $SESSION
	daemon=$(cat $SESSION/lock)
	client --shutdown
	wait_for has_ended "$daemon"
	expect_match "$(client --status)" 'oprofiled is not running'
	true <$FS/buffer
}

test_quick() {
	begin --quick
	expect_match "$(client --status)" 'profiler is not running'
	start
	older_works >"$OUT/quick.out"
	status=$(client --status)
	expect_match "$status" "name: $CYCLES"
	expect_match "$status" "oprofiled pid: $(cat $SESSION/lock)\$"
	expect_match "$status" 'profiler is running'
	expect_match "$status" ' [1-9][0-9]{2,5} samples received'
	expect_match "$status" ' 0 samples lost'
	client --dump
	expect_eq "$(cat $SESSION/complete_dump)" 1
	expect_between "$(stat -c %s $SESSION/samples/current/perf.data)" 9000 9000000
	finish quick
}

test_timer() {
	begin --timer
	start
	older_works >"$OUT/timer.out"
	finish timer
}

test_events() {
	begin --setup
	if [ "$OP_BACKEND" = timer ]; then
		client --event=$CYCLES:300000
	else
		client --event=$INSTRUCTIONS:200000 --event=$CYCLES:300000
	fi
	expect_match "$(client --status)" 'count: 300000'
	start
	older_works >"$OUT/events.out"
	finish events
}

test_reset_in_mid_run() {
	begin --quick
	start
	older_works >"$OUT/reset.out"
	client --dump
	client --reset
	wait_for test -s $SESSION/samples/current/perf.data
	expect_eq "$(cat $FS/enable)" 1
	older_works >>"$OUT/reset.out"
	finish reset
}

test_a_second_daemon_spares_the_first() {
	begin --quick
	daemon=$(cat $SESSION/lock)
	expect_match "$("$CLIENT" --event=$CYCLES 2>&1)" 'already'
	expect_eq "$(cat $SESSION/lock)" "$daemon"
	start
	older_works >"$OUT/second.out"
	finish second
}

run_tests test_quick test_timer test_events test_reset_in_mid_run \
	test_a_second_daemon_spares_the_first
