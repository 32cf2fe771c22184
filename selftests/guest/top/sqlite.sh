#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Measures optop's own time and memory while it watches Debian's sqlite3.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

HERE=$PWD

microseconds_run() {
	awk '{ printf "%d", $1 / 1000 }' "/proc/$1/schedstat"
}

# The time includes optop's start.
test_watching_is_cheap() {
	"$HERE/debian/job" sqlite3 200 &
	optop -b -d 1 >table &
	sleep 5.5
	used=$(microseconds_run $!)
	peak=$(awk '/^VmHWM/ { print $2 }' /proc/$!/status)
	tail -n 24 table
	echo "$used us in 5.5 s; peak $peak KiB"
	expect_between "$used" 1 110000
	expect_between "$peak" 1 4096
	expect_match "$(cat table)" 'sqlite3 +libsqlite3\.so[.0-9]* +sqlite3VdbeExec$'
}

run_tests test_watching_is_cheap
