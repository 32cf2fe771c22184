#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Tests settings as people really type and save them, awkward paths, and the settings' limits.
# test_untidy.py reads the recording.
. ../lib.sh
. ./common.sh

# Applies a settings file, and prints what the module and the file then hold.
outcome_of() {
	OPROFILE_DAEMONRC=$1 opcontrol --backend=auto
	grep . $FS/[01]/* $FS/*_size $FS/backtrace_depth
	cat "$1"
	opcontrol --deinit
}

test_untidy_file_sets_what_a_clean_one_does() {
	[ "$OP_BACKEND" != timer ] || skip "these settings need two counters"
	printf '%s\n' "SESSION_DIR=$PWD/a b" CHOSEN_EVENTS_0=CPU_CYCLES:200000 \
		CHOSEN_EVENTS_1=INSTRUCTIONS:300000:0:0:1 CALLGRAPH=8 UNWIND=fp MAX_SIZE=1M >clean
	printf '\357\273\277' >untidy
	printf '%s\r\n' " session_dir = $PWD/a b/ " '' 'Chosen_Events_0= cpu_cycles : 200000' '	' \
		'CHOSEN_EVENTS_1=instructions:300000::0' '# a remark' 'CallGraph	=8' UNWIND=FP \
		max_size=1m '' >>untidy
	outcome_of clean >wanted
	outcome_of untidy >got
	expect_match "$(cat got)" '1/count:300000'
	expect_eq "$(grep -v CHOSEN got)" "$(grep -v CHOSEN wanted)"
}

test_paths_with_blanks_and_accents() {
	shrink_kallsyms
	mkdir 'mes été'
	cp "$WORKLOADS/split" "$OUT/le progràm"
	export OPROFILE_DAEMONRC="$PWD/mes été/les réglages"
	cd 'mes été'
	opcontrol --session-dir='la séance #1=a' --image="$OUT/le progràm" --vmlinux='/le noyau/é'
	cd /
	opcontrol --start
	"$WORKLOADS/syscalls" 20000
	"$OUT/le progràm" 30
	opcontrol --save='à garder'
	opcontrol --shutdown
	cp -r "${OPROFILE_DAEMONRC%/*}/la séance #1=a" "$OUT"
}

test_paths_that_cannot_be_stored_are_refused() {
	mkdir a,b 'two
lines'
	: >a,b/program
	cd a,b
	expect_error 'commas' opcontrol --image=program
	cd ../two*
	expect_error 'on one line' opcontrol --session-dir=s
}

letters() {
	head -c "$1" /dev/zero | tr '\0' a
}

test_limits_are_taken_and_no_more() {
	for limit in callgraph=256 stack-size=49152 aggregate=86400 buffer-size=16777216 \
		buffer-watershed=16777215 cpu-buffer-size=5592405; do
		opcontrol --session-dir=s --unwind=fp --"$limit"
		expect_error "to ${limit#*=}, not" opcontrol --"${limit%=*}"=$((${limit#*=} + 1)) --start
	done
	opcontrol --max-size=64K --event=CPU_CYCLES:2147483647 --vmlinux="/$(letters 3839)"
	expect_error 'from 64K' opcontrol --max-size=65535
	expect_error 'from 64K' opcontrol --max-size=8589934592G
	expect_error 'to 2147483647' opcontrol --event=CPU_CYCLES:2147483648
	expect_error 'than 3840 bytes' opcontrol --session-dir="/$(letters 3840)"
	expect_error 'than 4095 bytes' opcontrol --image="$(letters 4096)"
	expect_error 'than 159 bytes' opcontrol --event="$(letters 160)"
	expect_error 'most 255 bytes' opcontrol --save="$(letters 256)"
	expect_error 'than 32 counters' opcontrol --event="$(yes r11 | head -n 33)"
	# shellcheck disable=SC2046 # one word for each setting
	expect_error 'than 128 settings' opcontrol $(seq 129 | sed 's,.*,--timer,')
	yes '' | head -c 32769 >big
	expect_error 'settings file' env OPROFILE_DAEMONRC=big opcontrol --start
	[ ! -e s/samples/current ]
}

test_ring_limits_are_the_modules() {
	mount_fs
	for file in cpu_buffer_size buffer_size; do
		limit=$(operf --"$(echo $file | tr _ -)"=2000000000 true 2>&1 | grep -Eo 'to [0-9]+')
		put $file $((${limit#to } + 1))
		expect_error Invalid put enable 1
		expect_match "$(cat $FS/status)" " ${limit#to }\b"
	done
}

run_tests test_untidy_file_sets_what_a_clean_one_does test_paths_with_blanks_and_accents \
	test_paths_that_cannot_be_stored_are_refused test_limits_are_taken_and_no_more \
	test_ring_limits_are_the_modules
