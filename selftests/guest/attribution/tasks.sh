#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records short-lived processes and threads. test_tasks.py checks the names of their samples.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

everything() {
	"$WORKLOADS/churn" exec 200
	"$WORKLOADS/churn" fork 100
	"$WORKLOADS/churn" thread 100
	"$WORKLOADS/plugins" 100
	older_works
}

test_record_with_cat() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 200003
	start_older
	record cat everything
}

test_record_with_the_daemon() {
	start_older
	opcontrol --session-dir="$PWD/session" --no-vmlinux --event=CPU_CYCLES:200003 --start
	everything >"$OUT/daemon.out"
	opcontrol --shutdown
	keep_session daemon session
}

run_tests test_record_with_cat test_record_with_the_daemon
