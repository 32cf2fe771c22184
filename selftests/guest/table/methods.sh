#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records Debian's programs by table unwinding and by stack copies. test_methods.py compares them.

# shellcheck source=selftests/guest/table/record.sh
. ./record.sh

test_record_by_both_methods() {
	for job in "sqlite3 4" "python3 3" "bzip2 3"; do
		for method in table stack; do
			record_by "${job% *}-$method" --unwind=$method "debian/job $job"
		done
	done
}

run_tests test_record_by_both_methods
