#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Starts and stops the scheduler's hooks while tasks wait, fork and exit, and a CPU comes and goes.
# On these targets the kernel checks the locks, and a complaint fails the boot.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

WAITER=$PWD/waiter

test_hooks_come_and_go_under_load() {
	while :; do "$WAITER" 20 >/dev/null; done &
	online=/sys/devices/system/cpu/cpu1/online
	for method in table fp; do
		operf --off-cpu --unwind=$method -a -o data sh -c "echo 0 >$online; echo 1 >$online; sleep 1.2"
		expect_between "$(stat_total wait_seen)" 20 1000000
		expect_match "$(optop -e OFF_CPU --input=data)" '% +[0-9]+ +waiter '
	done
	expect_match "$(ocount sh -c "$WAITER 20" 2>&1)" '[0-9],[0-9]{3}  CPU_CYCLES'
}

run_tests test_hooks_come_and_go_under_load
