#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Keeps the collections that share a boot from affecting each other. It runs
# before each one: the first call saves the kernel's settings, and later calls
# restore them and reload the module.
set -e

# shellcheck source=selftests/guest/lib.sh
. ./lib.sh

SAVED=/run/boot-state
TRACING=/sys/kernel/tracing

# Prints "FILE:VALUE" for each setting, in the order in which they must be restored:
# the kernel refuses a sample rate while perf_cpu_time_max_percent is 0 or 100.
# Until tracing is first used, buffer_size_kb reads "7 (expanded: 1408)".
settings() {
	grep -sH . /sys/devices/system/cpu/cpu*/online \
		/sys/devices/system/cpu/cpu*/cpuidle/state*/disable \
		/proc/sys/kernel/perf_cpu_time_max_percent /proc/sys/kernel/perf_event_* \
		/proc/sys/kernel/kptr_restrict /proc/sys/kernel/modprobe \
		/proc/sys/kernel/nmi_watchdog /proc/sys/kernel/sched_schedstats \
		$TRACING/tracing_on $TRACING/current_tracer $TRACING/buffer_size_kb |
		sed 's/:.*(expanded: \(.*\))/:\1/'
}

save() {
	mkdir $SAVED
	settings >$SAVED/settings
	[ ! -e $TRACING/set_event ] || cat $TRACING/set_event >$SAVED/events
}

restore() {
	wait_for kill_case
	awk '$1 != "oprofile" { print $1 }' /proc/modules | xargs -r rmmod
	(set +e && reset_guest)
	settings >$SAVED/current
	grep -vxFf $SAVED/current $SAVED/settings | while IFS=: read -r file value; do
		echo "$value" >"$file"
	done
	if [ -e $SAVED/events ]; then
		cat $SAVED/events >$TRACING/set_event
		: >$TRACING/trace
	fi
}

if grep -q oprofile.start /proc/cmdline; then
	: # Such a guest exists to test the run that began at boot, which a reset would end.
elif [ -d $SAVED ]; then
	restore
else
	save
fi
