#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Tests the build ids, module maps and symbol files that the daemon adds to a recording.
# test_symbols.py checks the build ids.
. ../lib.sh
. ./common.sh

MODULE=$HERE/crc7.ko
CURRENT=s/samples/current

start_daemon() {
	shrink_kallsyms
	oprofiled --session-dir=s --events=CPU_CYCLES:"$OP_CYCLES":0:1000000:0:1:1
	umount /proc/kallsyms
	trap 'rm -f /tmp/perf-*.map; rmmod crc7 2>/dev/null || true' EXIT
	put enable 1
}

check_jit_maps() {
	echo '1000 10 first' >/tmp/perf-$$.map
	ln -s /etc/passwd /tmp/perf-1.map
	opcontrol --session-dir=s --dump
	echo '2000 10 second' >>/tmp/perf-$$.map
	echo '1000 10 brief' >/tmp/perf-99998.map
	opcontrol --session-dir=s --dump
	cmp /tmp/perf-$$.map $CURRENT/perf-$$.map
	cmp /tmp/perf-99998.map $CURRENT/perf-99998.map
	[ ! -e $CURRENT/perf-99999.map ] || fail "the map of an earlier, dead process was copied"
	[ ! -e $CURRENT/perf-1.map ] || fail "a link was followed"
}

# The daemon must exit within a second of SIGTERM, since Android's opcontrol then sends SIGKILL.
# Reloading a module first gives it its slowest job, a new copy of kallsyms.
check_quick_exit() {
	rmmod crc7
	insmod "$MODULE"
	daemon=$(cat s/lock)
	before=$(centiseconds)
	kill "$daemon"
	wait_for test ! -e "/proc/$daemon/fd/0"
	expect_between $(($(centiseconds) - before)) 0 99
	expect_eq "$(cat $FS/enable)" 0
	expect_eq "$(find s -name lock -o -name '*.new')" ""
}

test_copies_symbols_and_ends_in_time() {
	echo '1000 10 stale' >/tmp/perf-99999.map
	sleep 1
	start_daemon
	check_jit_maps
	expect_eq "$(grep -c crc7_be $CURRENT/kallsyms)" 0
	insmod "$MODULE"
	"$WORKLOADS/split" 5
	opcontrol --session-dir=s --dump
	grep -q 'T crc7_be.\[crc7\]' $CURRENT/kallsyms
	cp /proc/modules "$MODULE" /lib/modules/*/extra/oprofile.ko /usr/bin/opcontrol "$OUT"
	cp $CURRENT/perf.data "$OUT/symbols.data"
	check_quick_exit
	expect_match "$(cat s/samples/oprofiled.log)" "^$(date -u +%Y-%m-).*Z ended;"
}

test_records_a_crowded_machine() {
	shrink_kallsyms
	seq 3000 | awk '{ printf "m%d 4096 0 - Live 0x%x000\n", $1, 720896 + $1 }' >modules
	mount -o bind modules /proc/modules
	trap 'umount /proc/modules /proc/kallsyms' EXIT
	# shellcheck disable=SC2046 # one word for each number
	operf -o "$OUT/crowded.data" true $(seq 1000)
}

test_jit_maps_past_the_limit_give_a_warning() {
	start_daemon
	seq 90000 91024 | awk '{ map = "/tmp/perf-" $1 ".map"; print "1000 10 f" >map; close(map) }'
	opcontrol --session-dir=s --dump 2>log
	expect_match "$(cat log)" 'is not saved.* 1024 JIT maps'
	expect_eq "$(find $CURRENT -name '*.map' | wc -l)" 1024
}

run_tests test_copies_symbols_and_ends_in_time test_records_a_crowded_machine \
	test_jit_maps_past_the_limit_give_a_warning
