#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records, with the defaults, a script that runs 1,000 short programs. test_short_programs.py
# checks the stacks.

# shellcheck source=selftests/guest/table/record.sh
. ./record.sh

test_record_short_programs() {
	case $OP_ISA in
	arm*) program="/bin/busybox md5sum" ;;
	# BusyBox has no unwind tables, which x86 needs.
	*) program="$HERE/debian/bzip2 --stdout" ;;
	esac
	LD_LIBRARY_PATH=$HERE/debian operf -g -o "$OUT/thousand.data" \
		sh -c "for i in \$(seq 1000); do $program $HERE/loader; done" >/dev/null 2>log
	expect_match "$(cat log)" ' 0 lost'
}

run_tests test_record_short_programs
