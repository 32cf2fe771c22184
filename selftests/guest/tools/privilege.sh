#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Tests that other users' files and processes cannot trick the tools, which run as root.
. ../lib.sh
. ./common.sh

export OPROFILE_DAEMONRC=daemonrc

as_nobody() {
	su nobody -c "$*"
}

leave_unread_samples() {
	mount_fs
	put enable 1
	"$WORKLOADS/split" 3 >/dev/null
	put enable 0
}

test_recordings_are_private_whatever_the_umask() {
	shrink_kallsyms
	chmod 755 .
	umask 0
	echo '1000 10 jitted' >/tmp/perf-$$.map
	leave_unread_samples
	operf -d s true
	opcontrol --session-dir=s --start
	opcontrol --save=kept
	opcontrol --shutdown
	rm /tmp/perf-$$.map
	: >one
	operf -o one true
	expect_eq "$(find s -name perf.data | wc -l)" 4
	expect_eq "$(find s one daemonrc -type f -perm +077)" ""
	expect_eq "$(find s -perm +022)" ""
	expect_eq "$(find s/samples -mindepth 1 -type d -perm +077)" ""
	expect_error 'Permission denied' as_nobody "cat $PWD/s/samples/kept/kallsyms"
}

test_no_stream_goes_to_another_users_pipe() {
	mkfifo theirs
	chown nobody theirs
	cat theirs >got &
	expect_error 'belongs to another user' operf -o theirs true
	expect_eq "$(wc -c <got) $(cat $FS/enable)" "0 0"
	echo precious >victim
	ln -s victim link
	expect_error 'is a link' operf -o link true
	ln victim twin
	operf -o twin true
	expect_eq "$(cat victim)" precious
}

fingerprint() {
	find victims -exec stat -c '%n %s %a %Y' {} +
	find victims -type f -exec md5sum {} +
}

# Runs each action on the session. Any may fail: the caller checks only that no other file changed.
use_session() {
	for action in --stop --start --dump --save=kept --reset --shutdown; do
		opcontrol --session-dir=s $action >/dev/null 2>&1 || true
	done
	operf -d s true 2>/dev/null || true
}

test_no_planted_link_is_followed() {
	shrink_kallsyms
	mkdir -p victims/folder
	yes precious | head -n 10 | tee victims/file victims/folder/.unfinished >victims/folder/perf.data
	before=$(fingerprint)
	for link in "ln -s $PWD/victims/file" "ln -s $PWD/victims/new" "ln victims/file"; do
		for names in 'lock .lock.new complete_dump' \
			samples/oprofiled.log samples/current/perf.data; do
			mkdir -p s/samples/current
			: >s/samples/current/.unfinished
			for name in $names; do
				$link "s/$name"
			done
			use_session
			expect_eq "$(fingerprint)" "$before" "with $link at $names"
			rm -r s
		done
	done
	for name in samples samples/current samples/previous samples/kept samples/.reset; do
		mkdir -p "$(dirname s/$name)"
		ln -s "$PWD/victims/folder" s/$name
		use_session
		expect_eq "$(fingerprint)" "$before" "with a link at $name"
		rm -r s
	done
	ln -s victims/folder s
	chown -h nobody s
	expect_error 'is a link' opcontrol --session-dir=s --start
	expect_eq "$(fingerprint)" "$before"
}

test_a_refused_log_leaves_the_last_recording_in_place() {
	shrink_kallsyms
	mkdir -p s/samples/current
	echo old >s/samples/current/perf.data
	ln -s elsewhere s/samples/oprofiled.log
	expect_error 'is a link' opcontrol --session-dir=s --start
	expect_eq "$(cat s/samples/current/perf.data)" old
}

expect_spared() {
	wait_for test -s s/lock
	expect_error 'no daemon' opcontrol --session-dir=s --dump
	opcontrol --session-dir=s --stop --reset
	opcontrol --session-dir=s --shutdown
	grep -q 'State:.S' "/proc/$(cat s/lock)/status" || fail "the holder of the lock was signalled"
	rm s/lock
}

test_only_our_daemon_is_signalled() {
	chmod 755 .
	mkdir -m 777 s
	cp "$HERE/impostor" .
	as_nobody "$PWD/impostor oprofiled $PWD/s/lock" &
	expect_spared
	./impostor database s/lock &
	expect_spared
}

test_no_shell_is_run() {
	shrink_kallsyms
	echo 'touch ran' >script
	chmod +x script
	expect_error 'needs a #! line' operf -o a ./script
	expect_error 'needs a #! line' env PATH="/none:$PWD:$PATH" operf -o a script
	# shellcheck disable=SC2016 # the name must reach the tools unexpanded
	name='$(touch ran);`touch ran`'
	: >"$name"
	echo 1 >/sys/kernel/tracing/events/sched/sched_process_exec/enable
	opcontrol --session-dir="$name.d" --image="$name" --vmlinux="$name" --start
	opcontrol --save="$name"
	opcontrol --shutdown
	operf -d "$name.d" /usr/bin/ophelp "CPU_CYCLES"
	echo 0 >/sys/kernel/tracing/events/sched/sched_process_exec/enable
	programs=$(sed -n 's/.*filename=\([^ ]*\).*/\1/p' /sys/kernel/tracing/trace | sort -u | xargs)
	: >/sys/kernel/tracing/trace
	wanted=$(printf '%s\n' /proc/self/exe "$(command -v opcontrol)" "$(command -v operf)" \
		/usr/bin/ophelp | sort | xargs)
	expect_eq "$programs" "$wanted"
	[ ! -e ran ]
}

test_jit_maps_cannot_fill_the_disk() {
	shrink_kallsyms
	opcontrol --session-dir=s --start
	as_nobody 'truncate -s 65M /tmp/perf-99990.map; echo 1000 10 small >/tmp/perf-99991.map'
	opcontrol --dump 2>log
	rm /tmp/perf-9999[01].map
	expect_match "$(cat log)" 'perf-99990.map is not saved.* 64 MiB'
	expect_eq "$(echo s/samples/current/*.map)" s/samples/current/perf-99991.map
}

run_tests test_recordings_are_private_whatever_the_umask test_no_stream_goes_to_another_users_pipe \
	test_no_planted_link_is_followed test_a_refused_log_leaves_the_last_recording_in_place \
	test_only_our_daemon_is_signalled test_no_shell_is_run test_jit_maps_cannot_fill_the_disk
