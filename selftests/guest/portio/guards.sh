#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Tests port tracing with tp_printk, with perf, without kprobes and under lockdown. The kernel's
# arguments have tp_printk and trace_event=portio:portio_write.

# shellcheck source=selftests/guest/portio/portio.sh
. ./portio.sh

test_armed_by_the_command_line() {
	mount_fs
	expect_eq "$(cat $TRACING/set_event)" portio:portio_write
	expect_eq "$(summary state)" on
}

test_tp_printk_spares_the_console() {
	mount_fs
	echo 1 >$EVENTS/enable
	echo "<2>through printk" >/dev/kmsg
	echo "through the terminal" >/dev/ttyS0
	write_port 0x2ff 132
	echo 0 >$EVENTS/enable
	expect_match "$(dmesg)" 'portio_write: port=0x02ff value=0x5a write_port'
	expect_eq "$(dmesg | grep -c 'port=0x03f[89a-f]')" 0
	expect_between "$(summary missed_tp_printk)" 50 1000000
	echo 0 >/proc/sys/kernel/tracepoint_printk
}

test_a_clock_that_is_a_port() {
	mount_fs
	clocks=/sys/devices/system/clocksource/clocksource0/current_clocksource
	before=$(cat $clocks)
	echo acpi_pm >$clocks
	echo mono >$TRACING/trace_clock
	echo 1 >$EVENTS/enable
	write_port 0x2ff 133
	echo 0 >$EVENTS/enable
	echo "$before" >$clocks
	expect_eq "$(grep -c 'port=0x02ff value=0x5b' $TRACING/trace)" 1
	expect_between "$(summary missed_nested)" 1 100000000
}

test_perf_records_the_events() {
	insmod "$HERE/exercise.ko"
	perf record -q -B -N --synth=no -e portio:portio_read,portio:portio_write -o perf.data -- \
		sh -c 'echo 2 >/sys/module/exercise/parameters/plain'
	printed=$(perf script -i perf.data -F event,trace)
	expect_match "$printed" 'portio:portio_write: port=0x00e0 value=0x0507 '
	expect_match "$printed" 'portio:portio_read: port=0x0cfc value=0x70108086 '
	expect_eq "$(echo "$printed" | grep -c 'port=0x02ff')" 4
}

# without_kprobes.ko is our module, linked as Kbuild does for a kernel without CONFIG_KPROBES.
test_without_kprobes() {
	rmmod oprofile
	insmod "$HERE/without_kprobes.ko"
	mount_fs
	expect_error 'not supported' sh -c "echo 1 >$EVENTS/portio_read/enable"
	expect_match "$(summary error)" CONFIG_KPROBES
	expect_match "$(dmesg)" 'cannot trace port I/O: .*CONFIG_KPROBES'
	record plain wait_for is_sampled 0
	expect_between "$(stat_total sample_received)" 1 1000000
}

test_lockdown() {
	rmmod oprofile
	modprobe oprofile
	mount_fs
	echo 0 >$EVENTS/enable
	# Open the files now: under lockdown, tracefs refuses an open before our code is reached.
	exec 7>$EVENTS/portio_read/enable
	exec 8<$FS/buffer
	put enable 1
	put enable 0
	mount -t securityfs none /sys/kernel/security
	echo confidentiality >/sys/kernel/security/lockdown
	expect_error 'not permitted' sh -c 'echo 1 >&7'
	expect_eq "$(summary state) $(summary armed)" "off 0"
	expect_match "$(summary error)" 'locked down'
	expect_error 'not permitted' put enable 1
	expect_error 'not permitted' put 0/event 1
	expect_error 'not permitted' sh -c 'dd <&8'
	exec 8<&-
	expect_error 'not permitted' cat $FS/buffer
}

run_tests test_armed_by_the_command_line test_tp_printk_spares_the_console \
	test_a_clock_that_is_a_port test_perf_records_the_events test_without_kprobes test_lockdown
