#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records user code on four cores whose PMUs share one interrupt line.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

test_record_user_code_on_four_cores() {
	opcontrol --event=CPU_CYCLES:150000:0:0:1 --start
	for mask in 1 2 4 8; do
		taskset $mask sh -c "$WORKLOADS/split 30; $WORKLOADS/syscalls 300" \
			>>"$OUT/four.out" &
	done
	wait
	opcontrol --shutdown
	keep_session four /var/lib/oprofile
}

run_tests test_record_user_code_on_four_cores
