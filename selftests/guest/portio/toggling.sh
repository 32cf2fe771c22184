#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Switches the events on and off while both CPUs do port I/O and take NMIs.

# shellcheck source=selftests/guest/portio/portio.sh
. ./portio.sh

[ -n "$OP_SLOW" ] && CYCLES=3 || CYCLES=50

test_cycles_lose_no_byte() {
	mount_fs
	# Trace only the UART. The clock source may be a port too, and would flood the buffer.
	echo "port >= 0x2f8 && port <= 0x2ff" >$EVENTS/filter
	echo 1 >$EVENTS/enable
	set_slot 0 "$OP_CYCLES" 2000000
	put enable 1
	expect_eq "$(cat $FS/active_backend)" native
	taskset 1 "$HERE/loopback" data >data.count &
	data=$!
	taskset 2 "$HERE/loopback" scratch >scratch.count &
	scratch=$!
	for _ in $(seq "$CYCLES"); do
		echo 0 >$EVENTS/enable
		echo 1 >$EVENTS/enable
	done
	for cpu in 0 1; do
		wait_for grep -q portio_ $TRACING/per_cpu/cpu$cpu/trace
	done
	kill $data $scratch
	wait $data
	wait $scratch
	put enable 0

	expect_between "$(cat data.count)" 1000 1000000000
	expect_between "$(cat scratch.count)" 1000 1000000000
	for cpu in 0 1; do
		expect_between "$(cat $FS/stats/cpu$cpu/sample_received)" 10 1000000000
	done
	umount $FS
	rmmod oprofile
	modprobe oprofile
}

run_tests test_cycles_lose_no_byte
