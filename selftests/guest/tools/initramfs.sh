#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Tests load-early, which loads the module from an initramfs, with various kernel command lines.
. ../lib.sh

SCRIPT=$PWD/load-early

loads() {
	rmmod oprofile 2>/dev/null || true
	echo "$1" >cmdline
	sh "$SCRIPT"
	grep -c '^oprofile ' /proc/modules || true
}

test_loads_the_module_only_for_its_events() {
	touch cmdline
	mount -o bind cmdline /proc/cmdline
	trap 'umount /proc/cmdline' EXIT
	for events in portio 'sched:*,portio:portio_write' oprofile pmu_read '*:*'; do
		expect_eq "$(loads "quiet trace_event=$events ro")" 1 "for $events"
	done
	for line in quiet 'trace_event=sched,!portio' 'x=portio' 'quiet -- trace_event=portio'; do
		expect_eq "$(loads "$line")" 0 "for $line"
	done
}

run_tests test_loads_the_module_only_for_its_events
