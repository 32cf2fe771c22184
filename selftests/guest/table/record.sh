# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# The function with which this collection's scripts record.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

HERE=$PWD

# record_by NAME OPTIONS SCRIPT: runs SCRIPT under operf, and keeps the recording.
record_by() {
	# shellcheck disable=SC2086 # one word for each option
	operf -g $2 -e CPU_CYCLES:500009 -d "$1" sh -ec "cd $HERE; $3" >"$OUT/$1.out"
	keep_session "$1" "$1"
	cp "$1"/samples/current/vdso "$OUT" 2>/dev/null || true
	rm -r "$1"
}
