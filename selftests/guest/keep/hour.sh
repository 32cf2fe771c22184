#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Keeps 30 seconds for an hour in which processes come and go. In the last minute the CPU is
# never idle, so that the window is full. test_hour.py checks it.

# shellcheck source=selftests/guest/keep/flight.sh
. ./flight.sh

CASE_SECONDS=4000

peak_kib() {
	awk '/^VmHWM/ { print $2 }' "/proc/$(cat session/lock)/status"
}

test_an_hour_takes_fixed_memory() {
	opcontrol --session-dir=session --keep=30 -g -z --start
	start_pulse 2000
	before=$(session_files)
	sleep 600
	early=$(peak_kib)
	sleep 2940
	late=$(peak_kib)
	start_pulse 1
	sleep 60
	expect_eq "$(session_files)" "$before"
	save hour
	bytes=$(cat session/samples/hour/* | wc -c)
	echo "peak after 10 minutes $early KiB, after 59 $late, at the end $(peak_kib); saved $bytes bytes"
	expect_between "$late" "$early" $((early + 256))
	expect_between "$(peak_kib)" 1 8192
	expect_between "$bytes" 100000 2000000
}

run_tests test_an_hour_takes_fixed_memory
