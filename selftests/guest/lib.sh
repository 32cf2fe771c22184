# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# Helpers for shell tests in a guest. A test script sources this file, defines
# one function for each case, and ends with run_tests.

: "${OP_TARGET:?this runs only in a guest, through selftests/run-tests}"

FS=/dev/oprofile
TRACING=/sys/kernel/tracing
OUT=$RESULTS/${PWD##*/}
KSFT_SKIP=4

fail() {
	echo "$*" >&2
	exit 1
}

skip() {
	echo "$*"
	exit $KSFT_SKIP
}

expect_eq() {
	[ "$1" = "$2" ] || fail "got '$1', wanted '$2' ${3:-}"
}

expect_between() {
	[ "$1" -ge "$2" ] && [ "$1" -le "$3" ] && return
	fail "got $1, wanted $2 to $3"
}

expect_match() {
	printf '%s\n' "$1" | grep -Eq -e "$2" || fail "no /$2/ in: $1"
}

# expect_error REGEX COMMAND...: the command must fail, with output that matches.
expect_error() {
	error_pattern=$1
	shift
	if error_text=$("$@" 2>&1); then
		fail "'$*' succeeded: $error_text"
	fi
	expect_match "$error_text" "$error_pattern"
}

# Waits up to 20 seconds for a command to succeed.
wait_for() {
	tries=400
	until "$@"; do
		tries=$((tries - 1))
		[ $tries -gt 0 ] || fail "gave up waiting for: $*"
		usleep 50000
	done
}

centiseconds() {
	awk '{ printf "%d", $1 * 100 }' /proc/uptime
}

# affordable COUNT: prints how many tasks to start. That is a tenth of COUNT on
# the debug kernel, where a task costs twenty times as much.
affordable() {
	[ -n "$OP_SLOW" ] && echo $(($1 / 10)) || echo "$1"
}

mount_fs() {
	mkdir -p $FS
	mount -t oprofilefs nodev $FS
}

put() {
	echo "$2" >"$FS/$1"
}

# set_slot SLOT EVENT COUNT [KERNEL USER]
set_slot() {
	put "$1/event" "$2"
	put "$1/count" "$3"
	put "$1/kernel" "${4:-1}"
	put "$1/user" "${5:-1}"
	put "$1/enabled" 1
}

slot_count() {
	set -- "$FS"/[0-9]*
	echo $#
}

# use_reference_counter SLOT: on Intel, makes the slot count reference cycles.
# The third fixed counter counts nothing else, so filling every counter needs this.
use_reference_counter() {
	[ "$(slot_count)" = 7 ] && grep -q GenuineIntel /proc/cpuinfo || return 0
	put "$1/event" 0
	put "$1/unit_mask" 3
}

# Uses every counter, for cycles or instructions, with a count of 1.
set_every_slot_to_count_1() {
	[ "$OP_BACKEND" = timer ] && event=$OP_CYCLES || event=$OP_INSTRUCTIONS
	for slot in $(seq 1 $(($(slot_count) - 1))); do
		set_slot "$slot" "$event" 1
	done
	set_slot 0 "$OP_CYCLES" 1
	use_reference_counter 1
}

stat_total() {
	cat "$FS"/stats/cpu*/"$1" | awk '{ sum += $1 } END { print sum }'
}

# is_sampled CPU: whether work on that CPU gives samples.
is_sampled() {
	read -r received_before <"$FS/stats/cpu$1/sample_received"
	taskset $((1 << $1)) "$WORKLOADS/split" 3 >/dev/null
	read -r received_after <"$FS/stats/cpu$1/sample_received"
	[ "$received_after" -gt "$received_before" ]
}

expect_sampled() {
	is_sampled "$1" || fail "CPU $1 gives no samples"
}

# expect_backend NAME: starts a run, which must be on that back end.
expect_backend() {
	put enable 1
	expect_eq "$(cat $FS/active_backend)" "$1" "$(cat $FS/status)"
}

# expect_lacking EVENT: a start must be refused, because the CPU lacks that event.
expect_lacking() {
	set_slot 0 "$1" 100000
	expect_error Invalid put enable 1
	expect_match "$(cat $FS/status)" 'refused: this CPU lacks the event'
}

# trace_only EVENT...: empties the trace, and enables only these events.
trace_only() {
	mount_fs
	echo "$@" >$TRACING/set_event
	echo 256 >$TRACING/buffer_size_kb
	: >$TRACING/trace
}

# keep_state NAME: saves the last run's statistics, status and back end, for the
# collection's test_*.py to check on the host.
keep_state() {
	(cd $FS/stats && grep . -- cpu*/* [!c]*) >"$OUT/$1.stats"
	cat $FS/status >"$OUT/$1.status"
	cat $FS/active_backend >"$OUT/$1.backend"
}

# start_reader NAME: copies the buffer to NAME.data in the background. The buffer
# is already open when this returns.
start_reader() {
	exec 9<$FS/buffer
	cat <&9 >"$OUT/$1.data" &
	reader=$!
	exec 9<&-
}

# record NAME COMMAND...: profiles the command, and saves the recording, the
# command's output and the state.
record() {
	recording=$1
	shift
	start_reader "$recording"
	put enable 1
	"$@" >"$OUT/$recording.out"
	put enable 0
	wait $reader
	keep_state "$recording"
}

# keep_session NAME DIRECTORY: saves the recording of a session directory, and the state.
keep_session() {
	cp "$2/samples/current/perf.data" "$OUT/$1.data"
	keep_state "$1"
}

# Starts a process that is older than the profiling run that follows. It works
# for a moment each time that older_works is called.
start_older() {
	mkfifo orders
	"$WORKLOADS/churn" older 100 <orders >older.log &
	exec 8>orders
	wait_for grep -q ready older.log
}

older_has_done() {
	[ "$(grep -c span older.log)" -eq "$1" ]
}

# Makes that process work, and prints the line that says when it did.
older_works() {
	spans=$(grep -c span older.log || true)
	echo >&8
	wait_for older_has_done $((spans + 1))
	tail -n 1 older.log
}

# Kills the processes of a test case, daemons included: all have OP_CASE in their
# environment. Succeeds only when none was left, so call it through wait_for.
kill_case() {
	left=$(grep -l OP_CASE= /proc/[0-9]*/environ 2>/dev/null | cut -d/ -f3)
	[ -n "$left" ] || return 0
	# shellcheck disable=SC2086 # one word for each process
	kill -KILL $left 2>/dev/null
	return 1
}

unmount_all() {
	grep -q ' oprofilefs ' /proc/mounts || return 0
	umount -a -t oprofilefs 2>/dev/null
	return 1
}

# A built-in driver cannot be reloaded, so write its defaults back. Only a start
# zeroes the statistics, hence the empty run.
reset_built_in() {
	# Leave a run that began at boot alone: the guest exists to test it.
	! grep -q oprofile.start /proc/cmdline || return 0
	mount_fs
	put enable 0
	put backend auto
	for file in backtrace_depth stack_size table_unwind frequency count_pid off_cpu \
		$(cd $FS && echo [0-9]*/*); do
		case $file in
		*/kernel | */user | */sample) put "$file" 1 ;;
		*total*) ;;
		*/name) put "$file" "" ;;
		*) put "$file" 0 ;;
		esac
	done
	umount $FS
	mount_fs
	set_slot 0 "$OP_CYCLES" 2000000000
	put enable 1
	put enable 0
	cat $FS/buffer >/dev/null
	for file in enabled event count; do
		put 0/$file 0
	done
	umount $FS
	rmdir $FS
}

# Leaves the module freshly loaded, and nothing mounted.
reset_guest() {
	wait_for kill_case
	wait_for unmount_all
	rm -rf $FS /data/oprofile /var/lib/oprofile /root/.oprofile
	if grep -q '^oprofile ' /proc/modules; then
		wait_for rmmod oprofile
	elif [ -d /sys/module/oprofile ]; then
		reset_built_in
		return
	fi
	modprobe oprofile
}

# run_case NUMBER FUNCTION: runs one case, for at most CASE_SECONDS of guest time.
run_case() {
	log=/tmp/case.log
	OP_CASE=$2 sh "$0" >$log 2>&1 </dev/null &
	case_pid=$!
	OP_CASE=watchdog sh -c "sleep ${CASE_SECONDS:-180}; echo timed out
				kill -KILL $case_pid" >>$log 2>&1 &
	wait $case_pid
	case_status=$?
	(reset_guest) >>$log 2>&1 || case_status=1

	if [ $case_status -eq $KSFT_SKIP ]; then
		echo "ok $1 ${2#test_} # SKIP $(tail -n 1 $log)"
		return
	fi
	awk '{ print "# " $0 }' $log
	[ $case_status -eq 0 ] || printf 'not '
	echo "ok $1 ${2#test_}"
	[ $case_status -eq 0 ]
}

# run_tests FUNCTION...: runs each function in its own shell, under set -e, and
# prints KTAP. It must be the script's last command.
run_tests() {
	if [ -n "${OP_CASE:-}" ]; then
		set -e
		cd "$(mktemp -d)"
		"$OP_CASE"
		return
	fi

	echo "KTAP version 1"
	echo "1..$#"
	(reset_guest)
	number=0
	verdict=0
	for function; do
		number=$((number + 1))
		run_case $number "$function" 2>/dev/null || verdict=1
	done
	return $verdict
}
