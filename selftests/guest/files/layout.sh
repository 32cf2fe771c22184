#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Which files exist, what they hold at first, and how the module gets loaded.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

expect_file() {
	expect_eq "$(cat "$FS/$1")" "$2" "in $1"
}

test_defaults() {
	mount_fs
	expect_file enable 0
	expect_file buffer_size 131072
	expect_file buffer_watershed 32768
	expect_file cpu_buffer_size 8192
	expect_file backtrace_depth 0
	expect_file stack_size 0
	expect_file backend "[auto] native perf poll timer"
	case $OP_ISA in
	x86_64 | arm64) expect_file pointer_size 8 ;;
	*) expect_file pointer_size 4 ;;
	esac
	expect_eq "$(stat -f -c %t $FS)" 6f70726f
	expect_eq "$(stat -c %a $FS $FS/0 $FS/stats | sort -u)" 755
	case $OP_ISA in
	arm*) [ ! -e $FS/portio ] || fail "ARM has portio" ;;
	*) expect_eq "$(stat -c %a $FS/portio) $(head -n 1 $FS/portio)" "400 state: off" ;;
	esac
	for gone in time_slice ibs_fetch ibs_op; do
		[ ! -e $FS/$gone ] || fail "$gone exists"
	done
}

test_slots_have_no_gaps() {
	mount_fs
	case $OP_ISA in
	armv7 | arm64) least=5 ;;
	armv6) least=3 ;;
	*) least=2 ;;
	esac
	expect_between "$(slot_count)" $least 32
	for slot in $(seq 0 $(($(slot_count) - 1))); do
		for file in enabled event count unit_mask; do
			expect_file "$slot/$file" 0
		done
		expect_file "$slot/kernel" 1
		expect_file "$slot/user" 1
		case $OP_ISA in
		arm*) [ ! -e "$FS/$slot/extra" ] || fail "ARM has extra" ;;
		*) expect_file "$slot/extra" 0 ;;
		esac
	done
}

test_cpu_type() {
	mount_fs
	case $OP_BACKEND/$OP_ISA in
	timer/*) pattern=timer ;;
	*/armv6) pattern=arm/armv6 ;;
	*/arm64) pattern='arm/armv8-[a-z0-9]+' ;;
	*/armv7) pattern='arm/armv7(-[a-z0-9]+)?' ;;
	*) pattern='(i386|x86-64)/[a-z0-9_-]+' ;;
	esac
	expect_match "$(cat $FS/cpu_type)" "^$pattern\$"
	expect_eq "$(wc -l <$FS/cpu_type)" 0 newlines
}

test_statistics_for_every_possible_cpu() {
	mount_fs
	last=$(sed 's/.*-//' /sys/devices/system/cpu/possible)
	for cpu in $(seq 0 "$last"); do
		for file in sample_received sample_lost_overflow sample_filtered \
			sample_throttled backtrace_aborted sample_invalid_eip; do
			expect_file "stats/cpu$cpu/$file" 0
		done
	done
	for file in event_lost_overflow event_lost_missed sample_lost_no_mm sample_lost_no_mapping \
		bt_lost_no_mapping; do
		expect_file stats/$file 0
	done
}

# The shell reads one byte at a time, while samples go on arriving.
test_a_statistic_that_the_shell_reads_never_goes_back() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	put enable 1
	last=0
	while [ "$last" -lt 3000 ]; do
		read -r received <$FS/stats/cpu0/sample_received
		[ "$received" -ge "$last" ] || fail "$last was followed by $received"
		last=$received
	done
}

test_mounts_share_their_settings() {
	mount_fs
	mkdir second
	mount -t oprofilefs nodev second
	put 1/count 12345
	expect_eq "$(cat second/1/count)" 12345
}

test_mount_loads_the_module() {
	[ -e /sys/module/oprofile/refcnt ] || skip "the driver is built in"
	rmmod oprofile
	expect_eq "$(grep -c oprofilefs /proc/filesystems)" 0
	mount_fs
	expect_match "$(cat /proc/modules)" '^oprofile '
	expect_error . rmmod oprofile
	expect_file enable 0
}

run_tests test_defaults test_slots_have_no_gaps test_cpu_type \
	test_statistics_for_every_possible_cpu test_a_statistic_that_the_shell_reads_never_goes_back \
	test_mounts_share_their_settings test_mount_loads_the_module
