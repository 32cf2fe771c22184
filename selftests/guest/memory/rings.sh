#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Starts runs on a 4-CPU board whose application holds most of the memory.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

HOG=$PWD/hog
BOOST=/proc/sys/vm/watermark_boost_factor

# When memory fragments, the kernel raises its watermarks by 8 MiB until kswapd has run, and
# MemAvailable does not show it. That would get the application killed with the module idle.
echo 0 >$BOOST

# leave_only KIB: starts the application. This and expect_nothing_killed start no other
# process while it runs, since a fork may itself need more memory than is left.
leave_only() {
	mkfifo ready
	"$HOG" "$1" >ready &
	application=$!
	read -r _ <ready
}

expect_nothing_killed() {
	kill -TERM "$application"
	wait "$application" || ended=$?
	expect_eq "$(dmesg | grep -A 40 -e oom-killer -e 'allocation failure')" ""
	expect_eq "$ended" 143
}

value_of() {
	sed -n "s/^$1=//p" $FS/state
}

rings() {
	echo "$(value_of sample_ring) $(value_of sideband_ring)"
}

vmalloc_kib() {
	awk '/^VmallocUsed/ { print $2 }' /proc/meminfo
}

test_defaults_follow_the_size_of_a_sample() {
	mount_fs
	put buffer_size 2048
	put buffer_watershed 512
	for depth_and_ring in 0:524288 16:2097152; do
		put backtrace_depth ${depth_and_ring%:*}
		put enable 1
		put enable 0
		expect_eq "$(rings)" "${depth_and_ring#*:} 32768"
	done
}

test_defaults_take_a_quarter_of_what_is_available() {
	mount_fs
	put backtrace_depth 64
	put stack_size 16384
	leave_only 10000
	before=$(vmalloc_kib)
	put enable 1
	# Each ring also has room for its largest record behind it.
	expect_between $(($(vmalloc_kib) - before)) 1250 2700
	expect_match "$(cat $FS/status)" 'Only [0-9]+ KiB of memory is available'
	expect_sampled 3
	expect_nothing_killed
}

test_a_named_size_is_kept_or_refused() {
	mount_fs
	leave_only 10000
	put cpu_buffer_size 20000
	put enable 1
	put enable 0
	expect_eq "$(value_of cpu_buffer_size) $(rings)" "20000 1048576 32768"

	put cpu_buffer_size 80000
	expect_error 'write error' put enable 1
	expect_match "$(value_of refusal)" \
		'take 16512 KiB, and the limit is [0-9]+ KiB.*available; lower cpu_buffer_size$'

	put cpu_buffer_size auto
	expect_eq "$(value_of cpu_buffer_size) $(cat $FS/cpu_buffer_size)" "auto 8192"
	put enable 1
	expect_nothing_killed
}

test_a_start_without_memory_is_refused() {
	mount_fs
	leave_only 64
	put enable 1 || true
	expect_nothing_killed
	expect_match "$(value_of refusal)" 'available; free some memory$'
}

test_operf_leaves_the_sizes_to_the_module() {
	mount_fs
	leave_only 16000
	operf -g -o /dev/null -e CPU_CYCLES:5000000 cat $FS/state >during
	expect_eq "$(grep -c 'buffer_size=auto' during)" 2
	expect_error 'would take [0-9]+ KiB' operf -g --cpu-buffer-size=80000 true
	expect_eq "$(value_of cpu_buffer_size) $(value_of buffer_size)" "auto auto"
	expect_nothing_killed
}

test_the_watermark_boost_is_off_while_it_could_kill() {
	trap 'echo 0 >$BOOST; rm -f filling' EXIT
	mount_fs
	echo 12000 >$BOOST
	expect_eq "$(operf -o /dev/null cat $BOOST)" 12000

	echo 0 >$BOOST
	leave_only 14000
	echo 12000 >$BOOST
	expect_eq "$(operf -o /dev/null cat $BOOST 2>log)" 0
	expect_match "$(cat log)" 'memory is short, so vm.watermark_boost_factor is 0'
	expect_eq "$(cat $BOOST)" 12000

	blocks=$(awk '/^MemFree/ { print int(($2 - 5000) / 64) }' /proc/meminfo)
	operf -o /dev/null dd if=/dev/zero of=filling bs=64k count="$blocks" 2>log
	expect_match "$(cat log)" 'vm.watermark_boost_factor stays 0; it was 12000'
	expect_eq "$(cat $BOOST)" 0
	expect_nothing_killed
}

test_a_late_cpu_goes_without_rings_that_do_not_fit() {
	mount_fs
	for cpu in 1 2 3; do
		echo 0 >/sys/devices/system/cpu/cpu$cpu/online
	done
	put cpu_buffer_size 170000
	put enable 1
	leave_only 6000
	for cpu in 1 2 3; do
		echo 1 >/sys/devices/system/cpu/cpu$cpu/online
	done
	put enable 0
	expect_match "$(cat $FS/status)" 'does not cover CPUs 1-3'
	expect_nothing_killed
}

run_tests test_defaults_follow_the_size_of_a_sample \
	test_defaults_take_a_quarter_of_what_is_available test_a_named_size_is_kept_or_refused \
	test_a_start_without_memory_is_refused test_operf_leaves_the_sizes_to_the_module \
	test_the_watermark_boost_is_off_while_it_could_kill \
	test_a_late_cpu_goes_without_rings_that_do_not_fit
