#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records, with the defaults, a script that runs 1,000 short programs. test_short_programs.py
# checks the stacks.

# shellcheck source=selftests/guest/table/record.sh
. ./record.sh

test_record_short_programs() {
	# shellcheck disable=SC2016 # for the inner shell
	operf -g -o "$OUT/thousand.data" sh -c 'for i in $(seq 1000); do /bin/busybox md5sum "$0"; done' \
		"$HERE/loader" >/dev/null 2>log
	expect_match "$(cat log)" ' 0 lost'
}

run_tests test_record_short_programs
