#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Records three phases, with a step of the wall clock after the first. test_clock.py reads them.
. ../lib.sh

test_records_across_a_step_of_the_wall_clock() {
	afterwards=$(($(date +%s) + 10))
	trap 'date -s "@$afterwards" >/dev/null' EXIT
	date -s @1000000000 >/dev/null
	operf -o "$OUT/phases.data" sh -c "
		$WORKLOADS/split 10; sleep 3
		date -s @1500000000; $WORKLOADS/syscalls 20000; sleep 2
		date '+%F %T' >$OUT/phases.log; $WORKLOADS/split 10" >/dev/null
}

run_tests test_records_across_a_step_of_the_wall_clock
