# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# The function with which this collection's scripts record call graphs.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

HERE=$PWD

# record_graph NAME OPTIONS SCRIPT: runs SCRIPT under operf, and keeps the recording.
# The count is a prime, so that sampling cannot fall in step with a loop.
record_graph() {
	mount_fs
	# shellcheck disable=SC2086 # one word for each option
	operf $2 -e "CPU_CYCLES:${COUNT:-70001}" -d "$1" sh -ec "cd $HERE; $3" >"$OUT/$1.out"
	keep_session "$1" "$1"
	cp "$1"/samples/current/vdso "$OUT" 2>/dev/null || true
	[ -e "$OUT/kallsyms" ] || cp "$1/samples/current/kallsyms" "$OUT"
}
