#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records the same workloads with each setting of a slot's kernel and user files. test_filters.py
# compares the recordings.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

load() {
	"$WORKLOADS/split" 100
	"$WORKLOADS/syscalls" 3000
}

test_record_under_each_filter() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000 1 1
	record unfiltered load
	set_slot 0 "$OP_CYCLES" 200000 0 1
	record user load
	set_slot 0 "$OP_CYCLES" 200000 1 0
	record kernel load
}

run_tests test_record_under_each_filter
