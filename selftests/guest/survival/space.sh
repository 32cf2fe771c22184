#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Tests that the recorder leaves space to other programs. test_space.py reads the recordings.
. ../lib.sh
# shellcheck source=selftests/guest/tools/common.sh
. ./common.sh

export OPROFILE_DAEMONRC=daemonrc

# mount_disk TYPE OPTIONS
mount_disk() {
	mkdir disk
	mount -t "$1" -o "$2" none disk
	trap 'umount -l disk; umount /proc/kallsyms /proc/meminfo 2>/dev/null || :
	      rm -f /tmp/perf-*.map' EXIT
}

free_kib() {
	echo $(($(stat -f -c '%a * %S / 1024' disk)))
}

# A twentieth of 1 MiB is 51 KiB. The last note and the log may use a little of it.
expect_only_the_reserve_left() {
	expect_between "$(free_kib)" 40 60
}

test_operf_stops_before_the_disk_is_full() {
	shrink_kallsyms
	mount_disk tmpfs size=1m
	expect_error 'No space left.* 51 KiB are left to other programs' \
		operf -g --unwind=stack -e CPU_CYCLES -d disk/s "$WORKLOADS/split" 100
	expect_only_the_reserve_left
	keep_session stopped disk/s
	expect_error 'No space left.*nothing was recorded' operf -d disk/s true
	expect_eq "$(ls -A disk/s/samples) $(cd disk/s/samples/current && echo .*)" "current . .."
	echo old >disk/f
	expect_error 'No space left.*nothing was recorded' operf -o disk/f true
	expect_eq "$(cat disk/f)" old
}

test_the_daemon_counts_what_others_write() {
	shrink_kallsyms
	mount_disk tmpfs size=1m
	opcontrol --session-dir=disk/s --event=CPU_CYCLES:20000 --aggregate=60 --start
	head -c 850000 /dev/zero >disk/other
	while [ -e disk/s/lock ]; do
		"$WORKLOADS/churn" idle 20
	done
	expect_only_the_reserve_left
	expect_error 'No space left' opcontrol --shutdown
	keep_session merged disk/s
}

test_symbol_files_leave_room_for_samples() {
	mount_disk tmpfs size=1m
	operf -d disk/s sh -c "head -c 900000 /dev/zero >/tmp/perf-$$.map; $WORKLOADS/split 30" \
		>/dev/null 2>log
	expect_match "$(cat log)" 'cannot save /proc/kallsyms.*No space'
	expect_match "$(cat log)" "cannot save perf-$$.map.*No space"
	expect_between "$(free_kib)" 700 1024
	keep_session no_symbols disk/s
}

# ramfs has no size, so only the memory bounds it. The figures here are made up, and do not fall
# as the file grows; test_small_board.py runs out of real memory.
test_a_file_in_ramfs_follows_the_memory() {
	mount_disk ramfs mode=700
	printf '%s: %d kB\n' MemTotal 20000 MemFree 2000 MemAvailable 7000 >meminfo
	mount -o bind meminfo /proc/meminfo
	expect_error 'No memory left.*kept in RAM: 2000 KiB are available' \
		operf -g --unwind=stack -e CPU_CYCLES -o disk/f "$WORKLOADS/split" 300
	expect_between "$(wc -c <disk/f)" 500000 2048256
	operf -g -o /dev/null "$WORKLOADS/split" 30
}

test_the_log_stays_short() {
	shrink_kallsyms
	opcontrol --session-dir=s --verbose --start >/dev/null
	seq 20000 >>s/samples/oprofiled.log
	opcontrol --dump
	opcontrol --shutdown
	expect_between "$(wc -c <s/samples/oprofiled.log)" 10000 20000
	expect_match "$(head -n 1 s/samples/oprofiled.log)" 'older lines were dropped'
	grep -qx 20000 s/samples/oprofiled.log
}

run_tests test_operf_stops_before_the_disk_is_full test_the_daemon_counts_what_others_write \
	test_symbol_files_leave_room_for_samples test_a_file_in_ramfs_follows_the_memory \
	test_the_log_stays_short
