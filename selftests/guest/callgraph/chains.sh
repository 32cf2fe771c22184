#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records the call tree by each method, on every back end.
# test_chains.py checks the stacks.

# shellcheck source=selftests/guest/callgraph/graph.sh
. ./graph.sh

case $OP_ISA in
armv*) SET=arm ;;
*) SET=$OP_ISA ;;
esac
# The poll back end takes only 1,000 samples a second, so its workloads run longer.
[ "$OP_BACKEND" = poll ] && SCALE=10 || SCALE=1

record_tree() {
	record_graph "$1" "-g --unwind=$1" "./gcc-$SET-$2-dynamic own $((3000 * SCALE))
		./gcc-$SET-$2-dynamic libc $((1500 * SCALE))"
}

test_record_copied_stacks() {
	record_tree stack tables
}

test_record_by_tables() {
	record_tree table tables
}

test_record_walked_stacks() {
	record_tree fp fp
}

test_record_with_depth_3() {
	record_graph shallow "--callgraph=3 --unwind=fp" "./gcc-$SET-fp-static own $((1000 * SCALE))"
}

run_tests test_record_copied_stacks test_record_by_tables test_record_walked_stacks \
	test_record_with_depth_3
