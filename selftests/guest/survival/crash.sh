#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Kills the daemon, and fills the disk under it. test_crash.py checks the recordings that remain.
. ../lib.sh
# shellcheck source=selftests/guest/tools/common.sh
. ./common.sh

export OPROFILE_DAEMONRC=daemonrc

# work_and_dump NAME SESSION
work_and_dump() {
	"$WORKLOADS/split" 30 >/dev/null
	stat_total sample_received >"$OUT/$1.received"
	opcontrol --dump
	cp "$2/samples/current/perf.data" "$OUT/$1.dumped"
}

has_ended() {
	[ ! -e "/proc/$1/fd/0" ] && grep -q 0 $FS/enable
}

pmu_interrupts() {
	grep -c oprofile /proc/interrupts || true
}

# keep_before_and_after_a_start NAME SESSION
keep_before_and_after_a_start() {
	expect_eq "$(pmu_interrupts)" 0
	cp -r "$2/samples/current" "$OUT/$1.before"
	opcontrol --start 2>"$OUT/$1.log"
	expect_eq "$(cat $FS/active_backend) $(pmu_interrupts)" "native 1"
	expect_sampled 0
	opcontrol --shutdown
	cp -r "$2/samples/previous" "$OUT/$1.after"
}

# kill_amid_work NAME OPTION
kill_amid_work() {
	shrink_kallsyms
	opcontrol --session-dir=s "$2" --start
	work_and_dump "$1" s
	"$WORKLOADS/syscalls" 20000 >/dev/null
	daemon=$(cat s/lock)
	kill -KILL "$daemon"
	wait_for has_ended "$daemon"
	keep_before_and_after_a_start "$1" s
}

test_kill() {
	kill_amid_work killed --aggregate=0
}

test_kill_with_an_open_window() {
	kill_amid_work merged --aggregate=60
}

test_a_dump_that_the_daemon_does_not_survive_fails() {
	shrink_kallsyms
	opcontrol --session-dir=s --start
	kill -STOP "$(cat s/lock)"
	opcontrol --dump 2>log &
	wait_for test ! -e s/complete_dump
	kill -KILL "$(cat s/lock)"
	if wait $!; then
		fail "the dump counted as made"
	fi
	expect_match "$(cat log)" 'was killed'
}

test_zeros_in_the_log_bring_no_old_error_back() {
	shrink_kallsyms
	mkdir -p s/samples
	printf 'oprofiled: an old error\n\0\0\0\0' >s/samples/oprofiled.log
	opcontrol --session-dir=s --start
}

test_full_disk() {
	shrink_kallsyms
	mkdir disk
	mount -t tmpfs -o size=256k none disk
	opcontrol --session-dir=disk/s --start
	daemon=$(cat disk/s/lock)
	work_and_dump full disk/s
	# Fill the log's last block too, so that the daemon cannot even append a line to it.
	log=disk/s/samples/oprofiled.log
	room=$((4096 - $(wc -c <$log)))
	yes '' | head -c $room >>$log
	opcontrol --dump
	expect_error 'No space' cp /dev/zero disk/ballast
	"$WORKLOADS/syscalls" 20000 >/dev/null
	wait_for has_ended "$daemon"
	expect_error 'No space left.*--max-size' opcontrol --stop

	# Free the disk a little at a time, so that the start fails at a different step each time.
	cat /dev/zero >>disk/ballast 2>/dev/null || true
	kept=$(md5sum disk/s/samples/current/*)
	for _ in 1 2 3; do
		expect_error 'No space' opcontrol --start
		expect_eq "$(md5sum disk/s/samples/current/*) $(cat $FS/enable)" "$kept 0"
		truncate -s $(($(wc -c <disk/ballast) - 4096)) disk/ballast
	done
	rm disk/ballast
	keep_before_and_after_a_start full disk/s
	umount disk
}

run_tests test_kill test_kill_with_an_open_window \
	test_a_dump_that_the_daemon_does_not_survive_fails test_zeros_in_the_log_bring_no_old_error_back \
	test_full_disk
