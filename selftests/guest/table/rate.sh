#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Tests -F, the default rate of call graphs, and -z's copy of kallsyms. test_rate.py reads the
# recordings.

# shellcheck source=selftests/guest/table/record.sh
. ./record.sh

test_record_a_control_loop() {
	operf -g -o "$OUT/default.data" "$HERE/control_loop" 6000 >"$OUT/default.out"
	operf -F 4000 -o "$OUT/frequency.data" "$HERE/control_loop" 200 >"$OUT/frequency.out"
	operf -F 4000 -e CPU_CYCLES:700000 -o "$OUT/named.data" "$HERE/control_loop" 200 >"$OUT/named.out"
}

test_record_with_trimmed_kallsyms() {
	operf -g -z -F 5000 -d s "$WORKLOADS/syscalls" 3000 >/dev/null
	expect_between "$(wc -c <s/samples/current/kallsyms)" 100 100000
	# A module keeps all its symbols, or only those that bound another's code.
	kept=$(grep -c ' [tT] [^$].*\[oprofile]' s/samples/current/kallsyms || :)
	[ "$kept" -le 2 ] || expect_eq "$kept" "$(grep -c ' [tT] [^$].*\[oprofile]' /proc/kallsyms)"
	mkdir "$OUT/trimmed" "$OUT/whole"
	cp s/samples/current/* "$OUT/trimmed"
	cp s/samples/current/* "$OUT/whole"
	cat /proc/kallsyms >"$OUT/whole/kallsyms"
}

test_bad_frequencies_are_refused() {
	expect_error 'frequency.*100000' operf -F 100001 true
	expect_error 'frequency' operf -F fast true
	[ "$OP_BACKEND" = timer ] || expect_error 'a frequency cannot set its count' operf -F 100 -e r77 true
}

test_a_count_written_by_hand_is_exact() {
	mount_fs
	put 0/vary 1
	put 0/count 100000
	expect_eq "$(cat "$FS/0/vary")" 0
}

run_tests test_record_a_control_loop test_record_with_trimmed_kallsyms \
	test_bad_frequencies_are_refused test_a_count_written_by_hand_is_exact
