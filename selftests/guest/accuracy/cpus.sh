#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records the split workload (75% and 25%) on each of two CPUs. test_cpus.py checks the shares.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

at_once() {
	taskset 1 "$WORKLOADS/split" 200 &
	taskset 2 "$WORKLOADS/split" 200
	wait $!
}

in_turn() {
	taskset 1 "$WORKLOADS/split" 100
	taskset 2 "$WORKLOADS/split" 100
}

test_record_on_two_cpus() {
	expect_eq "$(nproc)" 2
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	record at_once at_once
	record in_turn in_turn
}

run_tests test_record_on_two_cpus
