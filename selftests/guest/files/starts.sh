#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What a start takes, what it refuses, and which back end it picks.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

settings() {
	(cd $FS && grep . -- [0-9]*/* backend backtrace_depth buffer_size \
		buffer_watershed cpu_buffer_size stack_size frequency off_cpu) | grep -v total
}

# expect_refusal REGEX: with the reason in both places, and nothing changed.
expect_refusal() {
	before=$(settings; grep -r . $FS/stats)
	logged=$(dmesg | grep -Eic "oprofile.*($1)" || true)
	expect_error 'write error' put enable 1
	expect_eq "$(cat $FS/enable)" 0
	expect_match "$(tail -n 1 $FS/status)" "^The last start was refused: .*($1)"
	expect_eq "$(settings; grep -r . $FS/stats)" "$before"
	expect_eq "$(dmesg | grep -Eic "oprofile.*($1)")" $((logged + 1)) "log lines"
}

run_briefly() {
	put enable 1
	"$WORKLOADS/split" 10 >/dev/null
	put enable 0
}

test_auto_picks_the_expected_back_end() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 1000000
	run_briefly
	expect_eq "$(cat $FS/active_backend)" "$OP_BACKEND"
	expect_match "$(cat $FS/status)" '^[A-Z].*\.$'
}

test_choosing_a_back_end() {
	mount_fs
	put backend timer
	expect_error 'Invalid argument' put backend fastest
	expect_eq "$(cat $FS/backend)" "auto native perf poll [timer]"
	set_slot 0 "$OP_CYCLES" 1000000
	run_briefly
	expect_eq "$(cat $FS/active_backend)" timer
	expect_match "$(cat $FS/status)" nanosecond
}

test_starting_and_stopping_twice_is_harmless() {
	mount_fs
	put enable 0
	put enable 1
	put enable 1
	expect_eq "$(cat $FS/enable)" 1
	put enable 0
	put enable 0
	expect_eq "$(cat $FS/enable)" 0
}

test_settings_are_busy_while_running() {
	mount_fs
	put enable 1
	before=$(settings)
	for file in $(settings | cut -d: -f1); do
		value=7
		[ "$file" != backend ] || value=timer
		expect_error busy put "$file" $value
	done
	expect_eq "$(settings)" "$before"
	put enable 0
	put 0/count 7
}

test_count_zero_is_refused() {
	mount_fs
	run_briefly
	set_slot 1 "$OP_CYCLES" 0
	expect_refusal count
	put 1/count 100000
	put enable 1
	expect_eq "$(grep -c refused $FS/status)" 0
}

test_unknown_event_is_refused() {
	mount_fs
	set_slot 0 0x123456 100000
	expect_refusal '[Ee]vent'
}

test_watershed_above_the_size_is_refused() {
	mount_fs
	put buffer_watershed "$(cat $FS/buffer_size)"
	expect_refusal watershed
}

# past_the_limit FILE LIMIT REGEX
past_the_limit() {
	usual=$(cat "$FS/$1")
	put "$1" $(($2 + 1))
	expect_refusal "$3"
	put "$1" "$usual"
}

test_sizes_past_their_limits_are_refused() {
	mount_fs
	# The log takes only ten refusals in five seconds.
	sleep 5
	past_the_limit backtrace_depth 256 'limit is 256'
	past_the_limit stack_size 49152 'limit is 49152'
	past_the_limit buffer_size 16777216 'limit is 16777216'
	past_the_limit cpu_buffer_size 5592405 'from 1 to 5592405'
	# No guest has twice the 512 MiB of these.
	put buffer_size 16777216
	past_the_limit cpu_buffer_size 5592404 'would take [0-9]+ .iB, and the limit is'
	put buffer_size 131072
	put backtrace_depth 256
	put stack_size 49152
	put enable 1
}

test_a_count_past_the_limit_is_replaced() {
	mount_fs
	[ "$OP_BACKEND" != poll ] || put backend timer
	set_slot 0 "$OP_CYCLES" 2147483648
	put enable 1
	expect_match "$(cat $FS/status)" 'count of 2147483647, the maximum, not 2147483648'
}

# expect_least_count EVENT COUNT
expect_least_count() {
	set_slot 0 "$1" $(($2 - 1))
	put enable 1
	expect_match "$(cat $FS/status)" "count of $2, the minimum, not $(($2 - 1))"
	put enable 0
}

test_a_count_below_the_least_is_replaced() {
	mount_fs
	case $OP_BACKEND in
	poll | timer) skip "no counter interrupts here" ;;
	esac
	expect_least_count "$OP_CYCLES" 5000
	expect_least_count "$OP_INSTRUCTIONS" 5000
	expect_least_count "$OP_BRANCHES" 500
}

test_timer_refuses_other_events() {
	mount_fs
	put backend timer
	set_slot 0 "$OP_INSTRUCTIONS" 100000
	expect_refusal 'timer|cycles|counter'
}

test_native_is_taken_or_refused() {
	mount_fs
	put backend native
	set_slot 0 "$OP_CYCLES" 100000 0 1
	case $OP_BACKEND in
	timer | perf | poll) expect_refusal 'counter|PMU|interrupt' ;;
	native)
		# Only a stop that frees the PMU lets the second start have it.
		run_briefly
		run_briefly
		expect_eq "$(cat $FS/active_backend)" native
		expect_between "$(stat_total sample_received)" 190 400
		;;
	esac
}

run_tests test_auto_picks_the_expected_back_end test_choosing_a_back_end \
	test_starting_and_stopping_twice_is_harmless \
	test_settings_are_busy_while_running test_count_zero_is_refused \
	test_unknown_event_is_refused test_watershed_above_the_size_is_refused \
	test_sizes_past_their_limits_are_refused test_a_count_past_the_limit_is_replaced \
	test_a_count_below_the_least_is_replaced test_timer_refuses_other_events \
	test_native_is_taken_or_refused
