#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Checks the daemon's memory use, and copies the tools out for test_tools.py to check their size.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

peak_kib() {
	awk '/^VmHWM/ { print $2 }' "/proc/$1/status"
}

# Gives the daemon new processes, new mappings, and enough samples to fill a ring several times.
load() {
	"$WORKLOADS/churn" idle "$(affordable 100)"
	"$WORKLOADS/split" 300
	opcontrol --dump
}

test_the_daemon_stays_under_2_mib() {
	opcontrol --session-dir="$PWD/session" --no-vmlinux --event=CPU_CYCLES:40000 --start
	daemon=$(cat session/lock)
	load >/dev/null
	warm=$(peak_kib "$daemon")
	load >/dev/null
	load >/dev/null
	expect_between "$(peak_kib "$daemon")" 1 2047
	expect_between "$(peak_kib "$daemon")" "$warm" $((warm + 16))
	[ "$OP_BACKEND" = poll ] ||
		expect_between "$(stat -c %s session/samples/current/perf.data)" 1500000 9000000
	opcontrol --shutdown
}

# The tools are links to one multi-call binary. Naming the copies by inode counts it once.
test_collect_the_tools() {
	for tool in opcontrol oprofiled operf ophelp; do
		path=$(command -v $tool)
		cp "$path" "$OUT/tool-$(stat -L -c %i "$path")"
	done
}

run_tests test_the_daemon_stays_under_2_mib test_collect_the_tools
