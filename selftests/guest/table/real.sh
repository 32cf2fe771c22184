#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records Debian's programs with table unwinding. test_real.py checks the stacks.

# shellcheck source=selftests/guest/table/record.sh
. ./record.sh

test_record_both_chains_and_copies() {
	for program in sqlite3 python3 bzip2; do
		record_by "$program" "--unwind=check --stack-size=32768" "debian/job $program 1"
	done
}

test_record_chains() {
	record_by chains "" "debian/job sqlite3 2"
}

test_record_compressed_chains() {
	record_by compressed -z "debian/job sqlite3 2"
}

test_record_merged_chains() {
	record_by merged --aggregate=60 "debian/job bzip2 1"
}

run_tests test_record_both_chains_and_copies test_record_chains \
	test_record_compressed_chains test_record_merged_chains
