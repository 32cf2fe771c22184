#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Compares optop's plain tables, live and of recordings, with a program whose profile is known.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

SHARES=$PWD/shares

# expect_share FILE SYMBOL PERCENT
expect_share() {
	expect_between "$(awk -v name="$2" '$1 ~ /%$/ && $NF == name { printf "%d", $1 * 10 }' "$1")" \
		$((10 * $3 - 30)) $((10 * $3 + 30)) || fail "$(cat "$1")"
}

expect_shares() {
	cat "$1"
	expect_share "$1" sixty 60
	expect_share "$1" thirty 30
	expect_share "$1" ten 10
	expect_match "$(cat "$1")" '^ *[0-9.]+% +[0-9]+  shares +shares +sixty$'
}

expect_callers() {
	expect_match "$(grep -A 2 ' sixty$' "$1" | xargs)" '<- (6.|7[0-2])% from calls_twice <- (2[89]|3.)% from calls_once'
}

test_a_process_is_shown_live_with_its_callers() {
	"$SHARES" 1000 &
	optop -b -g -d 0.8 -n 1 --pid $! >table
	expect_shares table
	expect_callers table
	expect_eq "$(cat $FS/enable $FS/backtrace_depth | xargs)" "0 0"
}

test_a_compressed_recording_is_shown_after_its_process_has_ended() {
	operf -g -z -o data "$SHARES" 10 2>log
	expect_match "$(cat log)" 'optop --input=data$'
	optop -g --input=data --rows=3 >table
	expect_shares table
	expect_callers table
	expect_match "$(cat table)" ": $(sed -n 's/^operf: \([0-9]* samples\), .*/\1/p' log) in "
	head -c -20 data | optop --input=- >table
	expect_match "$(cat table)" 'truncated or damaged'
	expect_error 'has no event ABSENT; it has [A-Z]' optop -e ABSENT --input=data
	expect_error 'is not a recording' optop --input="$SHARES"
	# A recording sent to a device cannot be read back, so operf must not advise optop.
	operf -o /dev/null "$SHARES" 1 2>log
	expect_match "$(tail -n 1 log)" 'written to /dev/null$'
}

test_a_replaced_program_gives_no_names() {
	cp "$SHARES" program
	operf --aggregate=10 -o data ./program 1 2>log
	expect_match "$(optop --input=data)" ' sixty$'
	cat "$WORKLOADS/split" >program
	expect_match "$(optop --input=data | sed -n '/%/{p;q}')" 'program +\(no symbols\)$'
}

test_the_kernel_is_named_and_substitutions_are_shown() {
	dd if=/dev/zero of=/dev/null bs=65536 2>/dev/null &
	optop --backend=timer -e CPU_CYCLES:500000 -d .1 -n 1 >table
	expect_match "$(cat table)" ' dd +\[kernel\] +[a-z_]*(clear_user|read_zero)'
	expect_match "$(cat table)" '^Note: .*stands in for'
	expect_error 'seconds from 0.1' optop -d 0.01
}

run_tests test_a_process_is_shown_live_with_its_callers \
	test_a_compressed_recording_is_shown_after_its_process_has_ended \
	test_a_replaced_program_gives_no_names test_the_kernel_is_named_and_substitutions_are_shown
