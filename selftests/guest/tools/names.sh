#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Records events by their libpfm4 names, on the Intel model. test_names.py reads the recordings.
. ../lib.sh
. ./common.sh

export OPROFILE_DAEMONRC=daemonrc LIBPFM_FORCE_PMU=skl

with_helper() {
	shrink_kallsyms
	trap 'umount /proc/kallsyms; rm -rf /usr/libexec/oprofilefs' EXIT
	mkdir -p /usr/libexec/oprofilefs
	cp "$HERE/oppfm" /usr/libexec/oprofilefs
}

test_operf_takes_them() {
	expect_error 'unknown event' operf -e BR_INST_RETIRED.ALL_BRANCHES true
	with_helper
	expect_error 'second register' operf -e OFFCORE_RESPONSE_0.ANY_REQUEST true
	operf -o "$OUT/operf.data" -e INSTRUCTIONS,inst_retired.any_p,BR_INST_RETIRED.ALL_BRANCHES \
		"$WORKLOADS/split" 10
}

test_the_daemon_follows_changes() {
	with_helper
	oprofiled --session-dir=s --events=INST_RETIRED.ANY_P:0xc0:1:100000:0:1:1
	put enable 1
	"$WORKLOADS/split" 3
	for event in BR_INST_RETIRED.ALL_BRANCHES BR_INST_RETIRED:50000; do
		opcontrol --session-dir=s --stop
		opcontrol --session-dir=s --event=$event --start
		"$WORKLOADS/split" 3
	done
	opcontrol --shutdown
	cp s/samples/current/perf.data "$OUT/daemon.data"
}

run_tests test_operf_takes_them test_the_daemon_follows_changes
