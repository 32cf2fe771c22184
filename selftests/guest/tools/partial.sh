#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Records on a kernel without tracepoints, where the module cannot report new processes or mappings.
# test_partial.py reads the recording.
. ../lib.sh

test_fills_in_the_mappings() {
	operf -e CPU_CYCLES:100000 -o "$OUT/partial.data" sh -c "$WORKLOADS/split 150; :" 2>log ||
		fail "$(cat log)"
	expect_error 'cannot run' operf -o a no-such-command
	expect_match "$(cat log)" 'warning: .*short-lived'
	expect_match "$(opcontrol --doctor)" '^lacks +Mappings'
}

run_tests test_fills_in_the_mappings
