#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Traces port accesses of the kernel and of modules. test_accesses.py compares them with QEMU's log.

# shellcheck source=selftests/guest/portio/portio.sh
. ./portio.sh

# No device has this port. Two writes to it mark the part of the trace, and of QEMU's log, that the
# host compares.
MARKER_PORT=0x2e0

scratch_events() {
	grep 'port=0x02ff' $TRACING/trace
}

rebind_uart() {
	device=$(grep -l 'io 0x2f8' /sys/bus/pnp/devices/*/resources | cut -d/ -f6)
	echo "$device" >/sys/bus/pnp/drivers/serial/unbind
	[ $# -eq 0 ] || "$@"
	echo "$device" >/sys/bus/pnp/drivers/serial/bind
}

test_arms_the_kernel_and_an_earlier_module() {
	rmmod oprofile
	insmod "$HERE/exercise.ko"
	modprobe oprofile
	mount_fs
	# This boot is shared with the tracing collection, whose kernel arguments have started
	# sampling and the oprofile events. Stop both.
	put enable 0
	echo 0 >$TRACING/events/oprofile/enable
	expect_eq "$(summary state) $(summary found)" "off 0"
	echo 4096 >$TRACING/buffer_size_kb
	echo 1 >$EVENTS/enable
	expect_eq "$(summary state) $(summary hidden) $(summary ready)" "on 0 0"
	cat $FS/portio >"$OUT/sites"
	grep ' [tTwW] ' /proc/kallsyms >"$OUT/kallsyms"
	exercise one_write
	expect_match "$(scratch_events)" \
		'portio_write: port=0x02ff value=0x00 one_write[^ ]*\+0x[0-9a-f]+/0x[0-9a-f]+ \[exercise\]$'
}

test_doubtful_sites_are_listed_and_left_alone() {
	mount_fs
	sites=$(grep exercise $FS/portio)
	expect_match "$sites" '^refused outsb odd_prefix.*: it has an unusual prefix'
	expect_match "$sites" '^refused insb with_fixup.*: it has an exception fixup'
	expect_eq "$(echo "$sites" | grep -c '^refused outb firmware_call.*firmware')" 2
	rmmod exercise
	expect_eq "$(grep -c exercise $FS/portio)" 0
}

# This must come before any other test uses the UART, whose state would change the trace.
test_binding_the_uart() {
	rebind_uart clear_trace
	cat $TRACING/trace >"$OUT/uart.trace"
}

test_many_accesses() {
	mount_fs
	clear_trace
	write_port $MARKER_PORT 1
	insmod "$HERE/exercise.ko"
	exercise plain 100
	exercise strings 40
	exercise registers
	# Our patched QEMU is built without VMware's port, and only this target runs Debian's.
	[ "$OP_TARGET" != x86_64 ] || exercise hypervisor
	rmmod exercise
	rebind_uart
	seq 100 >/dev/ttyS1
	for _ in 1 2 3 4 5; do
		cat /proc/driver/rtc /sys/bus/pci/devices/*/config >/dev/null
	done
	write_port $MARKER_PORT 2
	cat $TRACING/trace >"$OUT/many.trace"
	expect_eq "$(summary missed)" 0
}

test_flags_are_the_callers() {
	insmod "$HERE/exercise.ko"
	clear_trace
	exercise contexts
	expect_match "$(scratch_events)" '\] \.[.nNlLbB]\.\.\.? .*value=0x01'
	expect_match "$(scratch_events)" '\] d[.nNlLbB]\.\.\.? .*value=0x02'
	expect_match "$(scratch_events)" '\] b[.nNlLbB]\.\.\.? .*value=0x03'
}

test_filter_and_stack_trigger() {
	filter='port == 0x2ff && value == 2 && width == 98'
	echo "$filter" >$EVENTS/portio_write/filter
	echo "stacktrace if $filter" >$EVENTS/portio_write/trigger
	clear_trace
	exercise contexts
	echo '!stacktrace' >$EVENTS/portio_write/trigger
	echo 0 >$EVENTS/portio_write/filter
	expect_eq "$(scratch_events | grep -o 'value=0x..')" value=0x02
	expect_match "$(sed -n 's/^ => \([a-z_]*\).*/\1/p' $TRACING/trace | xargs)" \
		' contexts repeat_contexts param_attr_store .*vfs_write'
}

run_recipe() {
	sh -e "$HERE/recipes/$1"
}

test_the_recipe_records_stacks() {
	clear_trace
	run_recipe recipe-ports
	echo 0 >$EVENTS/filter
	cp trace.txt "$OUT"
}

test_missed_accesses_still_happen_and_are_counted() {
	mount_fs
	exercise backwards
	expect_eq "$(summary missed_string) $(summary missed)" "1 1"
}

test_nothing_is_patched_while_off() {
	mount_fs
	echo 0 >$EVENTS/portio_read/enable
	expect_eq "$(summary state)" on
	echo 0 >$EVENTS/portio_write/enable
	expect_eq "$(summary state) $(summary armed)" "off 0"
	expect_eq "$(grep -c DISABLED /sys/kernel/debug/kprobes/list)" "$(summary ready)"
	expect_eq "$(grep -vc DISABLED /sys/kernel/debug/kprobes/list)" 0
	clear_trace
	exercise plain
	expect_eq "$(grep -c portio_ $TRACING/trace)" 0
}

test_another_kprobe_is_respected() {
	mount_fs
	site=$(sed -n 's|^ready *outb \(one_write[^/]*\)/.*|\1|p' $FS/portio)
	rmmod exercise
	insmod "$HERE/exercise.ko"
	echo "p:other exercise:$site" >$TRACING/kprobe_events
	echo 1 >$TRACING/events/kprobes/enable
	echo 1 >$EVENTS/enable
	expect_match "$(grep ^hidden $FS/portio)" '\? one_write.*another kprobe'
	exercise one_write
	expect_eq "$(grep -c ' other: ' $TRACING/trace)" 1

	echo 0 >$TRACING/events/enable
	: >$TRACING/kprobe_events
	wait_for sh -c '! grep -q one_write /sys/kernel/debug/kprobes/list'
	echo 1 >$EVENTS/enable
	expect_match "$(grep one_write $FS/portio)" '^armed '
}

test_unloads_while_armed() {
	rmmod oprofile
	expect_eq "$(cat /sys/kernel/debug/kprobes/list)" ""
	exercise plain
	rmmod exercise
}

run_tests test_arms_the_kernel_and_an_earlier_module \
	test_doubtful_sites_are_listed_and_left_alone test_binding_the_uart test_many_accesses \
	test_flags_are_the_callers test_filter_and_stack_trigger test_the_recipe_records_stacks \
	test_missed_accesses_still_happen_and_are_counted test_nothing_is_patched_while_off \
	test_another_kprobe_is_respected test_unloads_while_armed
