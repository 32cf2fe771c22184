#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# A throttled run says how long it paused, and the count that it advises avoids throttling.
# test_advice.py checks the pauses.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

# follow_advice NAME COUNT WORKLOAD OPTION...
follow_advice() {
	name=$1 count=$2 workload=$3
	shift 3
	# shellcheck disable=SC2086 # the workload has arguments
	operf -e "CPU_CYCLES:$count" "$@" -o "$OUT/$name.data" $workload 2>"$OUT/$name.out"
	cat "$OUT/$name.out"
	advised=$(sed -n 's/.*would avoid that: \([0-9]*\) in place of.*/\1/p' "$OUT/$name.out")
	expect_match "$advised" '^[0-9]+$'
	# shellcheck disable=SC2086
	operf -e "CPU_CYCLES:$advised" "$@" -o advised.data $workload 2>log
	expect_eq "$(grep -c throttled log)" 0 "$(cat log)"
}

test_flat_samples() {
	follow_advice flat 5000 "$WORKLOADS/split 40"
}

test_samples_that_take_longer_than_their_period() {
	follow_advice deep 10000 "$WORKLOADS/nested 40 4000" --callgraph=256 --unwind=fp
}

run_tests test_flat_samples \
	test_samples_that_take_longer_than_their_period
