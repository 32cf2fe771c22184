#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Usage: disk.sh record|recover|outrun MOUNT_OPTIONS
#
# Runs the daemon on an ext4 disk. test_disk.py boots a guest for each of the three steps.
set -e

export OPROFILE_DAEMONRC=/disk/settings/daemonrc
SESSION=/disk/new/session
SAMPLES=$SESSION/samples

set_next_pid() {
	echo $(($1 - 1)) >/proc/sys/kernel/ns_last_pid
}

record() {
	# Turn off periodic writeback, so that only a sync puts data on the disk.
	echo 0 >/proc/sys/vm/dirty_writeback_centisecs
	echo '1000 10 jitted' >/tmp/perf-$$.map
	# Give the daemon a high pid, which recover() can give to another process after the reboot.
	set_next_pid 20000
	opcontrol --session-dir=$SESSION --event=CPU_CYCLES:1000000 --start
	while :; do ./split 20; done >/dev/null &
	received=0
	while [ "$received" -lt 2000 ]; do
		sleep 0.2
		received=$(cat /dev/oprofile/stats/cpu0/sample_received)
	done
	opcontrol --dump
	size=$(wc -c <$SAMPLES/current/perf.data)
	echo "received $received"
	(cd $SAMPLES/current && md5sum kallsyms vdso perf-*.map $OPROFILE_DAEMONRC)

	until [ "$(wc -c <$SAMPLES/current/perf.data)" -gt $((size + 32768)) ]; do
		sleep 0.2
	done
	# Another program's fsync commits the journal, and with it the recording's new size, whether
	# or not its data has been written.
	[ "$1" = defaults ] || dd if=/dev/zero of=/disk/other count=1 conv=fsync 2>/dev/null
	echo ready
	wait
}

recover() {
	cp -r $SAMPLES/current before
	cp $OPROFILE_DAEMONRC .

	# Give the pid in the stale lock to a process that root owns and that has the daemon's name.
	# opcontrol must not take it for the daemon.
	printf '%s\n' '#!/bin/sh' 'sleep 100000' : >oprofiled
	chmod +x oprofiled
	set_next_pid "$(cat $SESSION/lock)"
	./oprofiled &
	[ $! = "$(cat $SESSION/lock)" ]
	opcontrol --status --json >status.json

	[ "$1" = defaults ] || opcontrol --shutdown
	opcontrol --start
	./split 20 >/dev/null
	opcontrol --shutdown
	grep -q 'State:.S' /proc/$!/status
	cp -r $SAMPLES/previous after
	cp -r $SAMPLES/current next
}

# With a slow disk, new samples arrive during every write, so the buffer is never empty. A dump and
# a shutdown must still finish.
outrun() {
	opcontrol --session-dir=$SESSION --event=CPU_CYCLES:1000000 --buffer-watershed=131071 --start
	while :; do :; done &
	mount -o remount,sync /disk
	cat /dev/oprofile/stats/cpu0/sample_received >received
	opcontrol --dump
	cp $SAMPLES/current/perf.data .
	opcontrol --shutdown
}

for module in modules/*; do
	insmod "$module"
done
mkdir /disk
mount -t ext4 -o "commit=600,$2" /dev/vda /disk
"$1" "$2"
