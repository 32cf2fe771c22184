#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records every build of the tree. test_matrix.py checks the stacks.

# shellcheck source=selftests/guest/callgraph/graph.sh
. ./graph.sh

record_builds() {
	record_graph "matrix-$1" "-g --unwind=$1" "for tree in $2; do
		./\$tree own 8000; ./\$tree libc 400; done"
}

builds_without_frame_pointers() {
	cd "$HERE" && echo *-static *-dynamic | xargs -n 1 | grep -v -e -fp- -e -apcs- | xargs
}

test_record_copied_stacks() {
	record_builds stack "$(builds_without_frame_pointers)"
}

test_record_by_tables() {
	record_builds table "$(builds_without_frame_pointers)"
}

test_record_builds_with_frame_pointers() {
	record_builds fp "$(cd "$HERE" && echo *-static *-dynamic | xargs -n 1 |
			    grep -e -fp- -e -apcs- -e 'gcc.*-tables-' | xargs)"
}

run_tests test_record_copied_stacks test_record_by_tables test_record_builds_with_frame_pointers
