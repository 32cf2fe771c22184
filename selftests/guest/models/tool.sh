#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Records with the perf tool while the NMI watchdog runs. test_tool.py reads the recording.
. ../lib.sh

test_perf_records() {
	expect_eq "$(cat /proc/sys/kernel/nmi_watchdog)" 1
	perf record -q --no-buildid --no-bpf-event --synth=no -o "$OUT/perf.data" \
		-e cycles/period=400000/u -e branches/period=50000/u "$WORKLOADS/branchy" 40
}

run_tests test_perf_records
