#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Measures what --off-cpu costs two processes that switch 20,000 times a second.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

WAITER=$PWD/waiter
TURNS=6000

test_frequent_switches_are_cheap() {
	alone=$("$WAITER" $TURNS)
	recorded=$(operf --off-cpu -o "$OUT/turns.data" "$WAITER" $TURNS 2>log)
	echo "$((2000000 * TURNS / alone)) switches a second take $alone us alone, and $recorded us recorded"
	echo "$(stat_total wait_thinned) of $(stat_total wait_seen) waits were thinned"
	expect_between $((2000000 * TURNS / alone)) 20000 30000
	expect_between "$recorded" "$alone" $((alone + alone / 10))
	expect_between "$(stat_total wait_thinned)" $TURNS $((2 * TURNS))
	expect_match "$(cat log)" 'warning: Waits were thinned'
	echo "$recorded" >"$OUT/turns.out"
}

run_tests test_frequent_switches_are_cheap
