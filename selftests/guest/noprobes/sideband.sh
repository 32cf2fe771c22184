#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Without kprobes and tracepoints, the recorder gets the side-band from perf events.
# test_sideband.py checks the names of the samples.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

EVENT=CPU_CYCLES:200003
CPU1=/sys/devices/system/cpu/cpu1/online

test_record_400_programs_with_operf() {
	mount_fs
	operf -e $EVENT -d session "$WORKLOADS/churn" exec 400 >"$OUT/operf.out" 2>log
	expect_eq "$(grep -c warning log)" 0 "$(cat log)"
	keep_session operf session
}

# The programs between the two runs are more than a ring holds.
test_record_the_daemons_second_run() {
	opcontrol --session-dir="$PWD/session" --no-vmlinux --event=$EVENT --start
	opcontrol --stop
	"$WORKLOADS/churn" idle 400 >/dev/null
	opcontrol --reset
	opcontrol --start
	"$WORKLOADS/churn" exec 400 >"$OUT/daemon.out"
	opcontrol --shutdown
	keep_session daemon session
}

test_record_on_a_cpu_that_has_been_offline() {
	trap 'echo 1 >$CPU1' EXIT
	opcontrol --session-dir="$PWD/session" --no-vmlinux --event=$EVENT --start
	echo 0 >$CPU1
	echo 1 >$CPU1
	sleep 3
	taskset 2 "$WORKLOADS/churn" exec 50 >"$OUT/hotplug.out"
	opcontrol --shutdown
	keep_session hotplug session
}

test_table_unwinding_says_that_it_falls_back() {
	expect_match "$(operf -g --unwind=table "$WORKLOADS/split" 5 2>&1)" 'copies every stack'
	opcontrol --doctor >report
	expect_match "$(cat report)" '^ok +Mappings .*perf events'
	expect_match "$(cat report)" '^lacks +Table unwinding'
}

run_tests test_record_400_programs_with_operf test_record_the_daemons_second_run \
	test_record_on_a_cpu_that_has_been_offline test_table_unwinding_says_that_it_falls_back
