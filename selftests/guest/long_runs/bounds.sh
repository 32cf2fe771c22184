#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Tests --aggregate's memory use, --max-size, and output to a pipe. test_bounds.py reads the
# recordings.
. ../lib.sh
# shellcheck source=selftests/guest/tools/common.sh
. ./common.sh

export OPROFILE_DAEMONRC=daemonrc

compress() {
	head -c "$1" /bin/busybox | "$HERE/bzip2" >/dev/null
}

# Samples of a new process merge with no earlier ones, so starting many processes fills the
# aggregation table several times in one window.
test_merging_takes_bounded_memory() {
	shrink_kallsyms
	opcontrol --session-dir=s --event=CPU_CYCLES:20000 --aggregate=3600 --start
	until [ "$(wc -c <s/samples/current/perf.data)" -gt 1000000 ]; do
		compress 2000
	done
	expect_between "$(awk '/^VmHWM/ { print $2 }' "/proc/$(cat s/lock)/status")" 1536 3072
	opcontrol --shutdown
	keep_session many s
}

# stop_at_the_limit NAME OPTION
stop_at_the_limit() {
	shrink_kallsyms
	opcontrol --session-dir=s --max-size=64K "$2" --start
	while [ -e s/lock ]; do
		compress 20000
	done
	expect_eq "$(cat $FS/enable)" 0
	opcontrol --shutdown 2>log
	expect_match "$(cat log)" 'size limit of 65536'
	keep_session "$1" s
	sed -n 's/.*ended; \([0-9]*\) samples.*/\1/p' s/samples/oprofiled.log >"$OUT/$1.out"
	operf -d s true 2>log
	expect_eq "$(grep -c warning log) $(cd s/samples && echo *)" "0 current oprofiled.log previous"
}

test_the_daemon_stops_at_the_limit() {
	stop_at_the_limit limited --aggregate=0
}

test_it_does_so_with_an_open_window() {
	stop_at_the_limit limited_merged --aggregate=60
}

# The reader starts late, so the pipe fills up. The profiled command's own output must not get into
# the pipe.
test_streams_through_a_pipe() {
	operf -o - "$WORKLOADS/split" 100 2>"$OUT/piped.out" | {
		sleep 2
		cat >"$OUT/piped.data"
	}
	[ ! -e oprofile_data ]
}

test_a_closed_pipe_is_an_error() {
	{ operf -o - --system-wide 2>log || echo $? >status; } | head -c 16 >/dev/null
	expect_match "$(cat log)" 'standard output: Broken pipe'
	expect_eq "$(cat status) $(cat $FS/enable)" "1 0"
}

run_tests test_merging_takes_bounded_memory test_the_daemon_stops_at_the_limit \
	test_it_does_so_with_an_open_window test_streams_through_a_pipe \
	test_a_closed_pipe_is_an_error
