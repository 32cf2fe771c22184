#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Maps programs while looking up a path would sleep. The harness fails the boot on any
# kernel report, and test_renames.py checks the recording.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

HERE=$PWD

test_record_mappings_among_renames() {
	grep -q PREEMPT_RT /proc/version
	mount_fs
	set_slot 0 "$OP_CYCLES" 1000003
	record renames "$HERE/rename_and_map" "$WORKLOADS/plugin_a.so" 500
}

run_tests test_record_mappings_among_renames
