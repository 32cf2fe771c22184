#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Tests that our patched QEMU lets one CPU rewrite kernel code while another runs it, as kprobes and
# tracepoints do. Debian's QEMU hangs on this.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

# This sysctl is a static key: each write patches dozens of places in the scheduler.
SWITCH=/proc/sys/kernel/sched_schedstats

test_the_scheduler_is_patched_while_it_runs() {
	taskset 2 sh -c 'yes | dd bs=1 | dd bs=1 of=/dev/null' &
	taskset -p 1 $$ >/dev/null
	for state in $(yes '1 0' | head -n 200); do
		echo "$state" >$SWITCH
		expect_eq "$(cat $SWITCH)" "$state"
	done
	kill -0 $! || fail "the other CPU's work has ended"
}

run_tests test_the_scheduler_is_patched_while_it_runs
