#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records module/masking.c, which times its own parts. test_weights.py compares the reports.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

HERE=$PWD
PARAMETERS=/sys/module/masking/parameters

# profile NAME LOAD ROUNDS UNIT_US OPTION...
profile() {
	name=$1 load=$2 rounds=$3
	insmod "$HERE/masking.ko" unit_us="$4"
	shift 4
	trap 'rmmod masking' EXIT
	operf --system-wide "$@" sh -c "echo $rounds >$PARAMETERS/$load"
	cp $PARAMETERS/spent "$OUT/$name.out"
	cp oprofile_data/samples/current/kallsyms "$OUT/$name.kallsyms"
	cp oprofile_data/samples/current/perf.data "$OUT/$name.data"
}

test_record_sections_of_a_few_periods() {
	profile few sections 60 230 -e CPU_CYCLES:200000
}

test_record_sections_shorter_than_a_period() {
	profile brief sections 500 47 -e CPU_CYCLES:370000
}

test_record_sections_too_long_to_repeat_their_sample() {
	profile long sections 1 6000 -e CPU_CYCLES:40000
}

test_record_the_same_aggregated() {
	profile merged sections 1 6000 -e CPU_CYCLES:40000 --aggregate=60
}

test_record_with_call_graphs() {
	profile graphs sections 30 230 -e CPU_CYCLES:200000 -g
}

test_record_only_user_code() {
	profile user sections 30 230 -e CPU_CYCLES:200000:0:0:1
}

test_record_a_busy_handler() {
	profile handler handlers 200 500 -e CPU_CYCLES:200000
}

test_the_total_has_that_time_though_the_ring_is_full() {
	insmod "$HERE/masking.ko" unit_us=230
	trap 'rmmod masking' EXIT
	mount_fs
	put cpu_buffer_size 128
	set_slot 0 "$OP_CYCLES" 200000
	put enable 1
	echo 60 >$PARAMETERS/sections
	put enable 0
	expect_between "$(stat_total sample_lost_overflow)" 500 100000
	spent_us=$(awk -F, '{ print $1 + $2 + $3 }' $PARAMETERS/spent)
	expect_between $(($(cat $FS/0/total) / 10 / spent_us)) 98 105
}

run_tests test_record_sections_of_a_few_periods \
	test_record_sections_shorter_than_a_period \
	test_record_sections_too_long_to_repeat_their_sample \
	test_record_the_same_aggregated \
	test_record_with_call_graphs \
	test_record_only_user_code \
	test_record_a_busy_handler \
	test_the_total_has_that_time_though_the_ring_is_full
