#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records each program by each method. test_runtimes.py checks the stacks.

# shellcheck source=selftests/guest/callgraph/graph.sh
. ./graph.sh

record_programs() {
	record_graph "runtimes-$1" "-g --unwind=$1" "
		for tree in *-static *-pie; do ./\$tree own 4000; done
		./musl-static libc 400
		[ ! -e goroutines ] || GODEBUG=asyncpreemptoff=1 ./goroutines"
}

test_record_by_frame_pointers() {
	record_programs fp
}

test_record_copied_stacks() {
	record_programs stack
}

test_record_by_tables() {
	record_programs table
}

run_tests test_record_by_frame_pointers test_record_copied_stacks test_record_by_tables
