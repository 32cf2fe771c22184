#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records the split workload (75% and 25%) with only mount, echo and cat. test_split.py checks the
# shares.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

test_record_cycles() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	record cycles "$WORKLOADS/split" 200
}

test_record_with_no_slot_enabled() {
	mount_fs
	record default "$WORKLOADS/split" 200
}

run_tests test_record_cycles test_record_with_no_slot_enabled
