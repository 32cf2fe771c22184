#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Lets perf record the tree with stack copies. test_by_perf.py checks what our tools make of them.

# shellcheck source=selftests/guest/callgraph/graph.sh
. ./graph.sh

test_record_with_perf() {
	perf record -q -N -k CLOCK_MONOTONIC -e cycles -c 200003 --call-graph dwarf,16384 -m 16M \
		-o "$OUT/by-perf.data" sh -ec "cd $HERE
			for tree in gcc-*-tables-dynamic; do ./\$tree own 8000; done" >"$OUT/by-perf.out"
}

run_tests test_record_with_perf
