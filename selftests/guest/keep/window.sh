#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Saves short windows of --keep. test_window.py checks the recordings.

# shellcheck source=selftests/guest/keep/flight.sh
. ./flight.sh

test_the_daemon_writes_only_when_asked() {
	shrink_kallsyms
	opcontrol --session-dir=session --keep=6 -g -F 200 -z --start
	start_pulse 500
	before=$(session_files)
	sleep 19
	expect_eq "$(session_files)" "$before"
	expect_eq "$(ls session/samples)" oprofiled.log
	save running
	expect_error 'already exists' opcontrol --save=running
	opcontrol --stop
	kill $!
	sleep 20
	opcontrol --save=stopped --shutdown
	expect_match "$(optop --input=session/samples/stopped/perf.data)" ' in [56]\.[0-9] s'
	expect_eq "$(cd session && echo * samples/*)" \
		"complete_dump samples samples/oprofiled.log samples/running samples/stopped"
}

test_a_failed_save_loses_nothing_and_a_reset_forgets() {
	shrink_kallsyms
	mkdir session
	mount -t tmpfs -o size=1m none session
	trap 'opcontrol --shutdown; umount session /proc/kallsyms' EXIT
	opcontrol --session-dir=session --keep=60 -F 200 --start
	"$WORKLOADS/split" 20
	head -c 980000 /dev/zero >session/ballast
	expect_error 'nothing was recorded' opcontrol --save=first
	rm session/ballast
	opcontrol --save=first --reset --session-dir=session
	expect_match "$(optop --input=session/samples/first/perf.data)" ' heavy$'
	opcontrol --save=second
	expect_eq "$(optop --input=session/samples/second/perf.data | grep -c heavy)" 0
}

test_operf_says_what_did_not_fit() {
	expect_error 'cannot create absent/data' operf --keep=5 -o absent/data true
	operf --keep=60 --max-size=64K -e CPU_CYCLES:40000 -o data "$WORKLOADS/split" 300 2>log
	expect_match "$(cat log)" 'of the 60 seconds to keep did not fit into 64 KiB'
	expect_match "$(optop --input=data)" 'split +(heavy|light)$'
}

run_tests test_the_daemon_writes_only_when_asked \
	test_a_failed_save_loses_nothing_and_a_reset_forgets test_operf_says_what_did_not_fit
