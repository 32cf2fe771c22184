#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Stacks that cannot be unwound, and threads that come and go under a flood of samples.

# shellcheck source=selftests/guest/callgraph/graph.sh
. ./graph.sh

# How long the threads run for each of the three counts, beyond a brief minimum.
: "${CHURN_SECONDS:=0}"
CASE_SECONDS=$((180 + 4 * CHURN_SECONDS))

record_hostile() {
	COUNT=200003 record_graph "hostile-$1" "--callgraph=32 --unwind=$1" \
		"for mode in wild unmapped deep; do ./hostile \$mode 10; done
		 $WORKLOADS/churn exec 10"
}

test_record_bad_frame_pointers() {
	record_hostile fp
}

test_record_bad_stacks() {
	record_hostile stack
}

# churn COUNT: samples short-lived threads every COUNT cycles. The shell has to stay
# responsive meanwhile, and stopping has to take less than two seconds.
churn() {
	opcontrol --no-vmlinux --session-dir="$PWD/session" --event="CPU_CYCLES:$1" \
		--callgraph=32 --unwind=stack --image="$WORKLOADS/split" --start >/dev/null
	"$HERE/hostile" threads $((CHURN_SECONDS + 60)) &
	end=$(($(centiseconds) + 100 * CHURN_SECONDS + 15))
	while before=$(centiseconds) && [ "$before" -lt $end ]; do
		usleep 50000
		expect_between $(($(centiseconds) - before)) 0 200
	done
	opcontrol --stop >/dev/null
	expect_between $(($(centiseconds) - before)) 0 200
	kill $!
	[ "$(stat_total sample_received)" -gt 100 ] || fail "too few samples at count $1"
	[ "$1" -gt 1 ] || [ "$(stat_total sample_throttled)" -gt 0 ] || fail "no throttling"
	opcontrol --shutdown >/dev/null
}

test_survives_threads_with_large_stacks() {
	for count in 1 500 150000; do
		churn $count
	done
	! dmesg | grep -E 'lockup|stall on|unwind:' || fail "the kernel complained"
}

run_tests test_record_bad_frame_pointers test_record_bad_stacks \
	test_survives_threads_with_large_stacks
