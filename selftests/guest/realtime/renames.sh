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

# The reader outranks the worker that names mappings, so some still wait when it exits.
test_a_reader_exits_while_mappings_wait() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 1000003
	"$HERE/urgently" sh -c "exec 9<$FS/buffer; echo 1 >$FS/enable; exec /bin/true"
	expect_eq "$(cat $FS/enable)" 0
}

run_tests test_record_mappings_among_renames test_a_reader_exits_while_mappings_wait
