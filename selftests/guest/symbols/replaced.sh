#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Records a stripped library that is replaced by another build during the recording.
. ../lib.sh

HERE=$PWD

test_records_both_builds() {
	opcontrol --session-dir="$PWD/session" --no-vmlinux --event=CPU_CYCLES:100000 --start
	for build in first second; do
		cp "$HERE/$build.stripped" new.so
		mv new.so /libwork.so
		"$HERE/caller" /libwork.so >"$OUT/$build.pid"
		opcontrol --dump
	done
	opcontrol --shutdown
	rm /libwork.so
	cp session/samples/current/perf.data "$OUT/replaced.data"
}

run_tests test_records_both_builds
