#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Checks the memory that the module and the recorder hold for call graphs on 4 CPUs.

# shellcheck source=selftests/guest/table/record.sh
. ./record.sh

kib_of() {
	awk -v name="$1:" '$1 == name { print $2 }' "$2"
}

test_the_defaults_take_at_most_8_mib() {
	before=$(kib_of VmallocUsed /proc/meminfo)
	opcontrol --session-dir=s --no-vmlinux --callgraph=127 -z --start
	"$HERE/debian/job" sqlite3 3
	opcontrol --dump
	rings=$(($(kib_of VmallocUsed /proc/meminfo) - before))
	code=$(awk '$1 == "oprofile" { print int($2 / 1024) }' /proc/modules)
	# The programs that the recorder maps are the pages that their processes use too.
	recorder=$(($(kib_of RssAnon "/proc/$(cat s/lock)/status") + $(wc -c <"$(command -v opcontrol)") / 1024))
	opcontrol --shutdown
	echo "# KiB: rings and rules $rings, module $code, recorder $recorder"
	expect_between "$rings" 4096 8192
	expect_between $((rings + code + recorder)) 4096 8192
}

run_tests test_the_defaults_take_at_most_8_mib
