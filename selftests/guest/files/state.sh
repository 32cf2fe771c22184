#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The files that programs use: the keys of state, and the event names in N/name.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

value_of() {
	sed -n "s/^$1=//p" $FS/state
}

# Rebuilds the sentences of status from the keys of state.
expect_state_to_match_status() {
	expect_eq "$(sed -En -e 's/^sampling=1/Sampling is on./p' \
		-e 's/^sampling=0/Sampling is off./p' \
		-e 's/^(reason|substitution|warning)=//p' \
		-e 's/^refusal=(.*)/The last start was refused: \1./p' $FS/state)" "$(cat $FS/status)"
}

# Prints the strings in the stream of a very short run.
recorded_strings() {
	put enable 1
	put enable 0
	strings $FS/buffer
}

test_state_follows_a_run() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 1000000
	put enable 1
	expect_eq "$(value_of sampling) $(value_of backend)" "1 $OP_BACKEND"
	case $OP_TARGET in
	armv7-minimal | armv7-noprobes) expect_eq "$(value_of mappings)" partial ;;
	*) expect_eq "$(value_of mappings)" complete ;;
	esac
	expect_state_to_match_status
	put enable 0
	expect_eq "$(value_of sampling) $(value_of backend)" "0 $OP_BACKEND"
	expect_state_to_match_status
}

test_state_gives_substitutions_and_refusals() {
	mount_fs
	put backend timer
	set_slot 0 "$OP_CYCLES" 0
	expect_error 'write error' put enable 1
	expect_match "$(value_of refusal)" '^slot 0 is enabled with a count of 0.*0/count$'
	expect_state_to_match_status
	put 0/count 1000000
	put enable 1
	expect_eq "$(grep -c '^refusal=' $FS/state)" 0
	expect_match "$(value_of substitution)" '^Time on a timer stands in'
	expect_state_to_match_status
}

test_a_name_is_checked() {
	mount_fs
	longest=$(printf '%095d' 0)
	put 0/name "$longest"
	for bad in "${longest}0" 'two words' "$(printf 'a\nb')" "$(printf 'a\033b')" \
		"$(printf 'a\351')"; do
		printf '%s\n' "$bad" >name
		expect_error 'Invalid argument' dd if=name of=$FS/0/name
	done
	expect_eq "$(cat $FS/0/name)" "$longest"
	put 0/name ""
	expect_eq "$(cat $FS/0/name)" ""
	put enable 1
	expect_error busy put 0/name LATE
}

test_a_name_belongs_to_one_event() {
	mount_fs
	for file in event unit_mask extra; do
		[ -e $FS/0/$file ] || continue
		put 0/name MINE
		put 0/$file 0
		expect_eq "$(cat $FS/0/name)" MINE "after the same $file"
		put 0/$file 1
		expect_eq "$(cat $FS/0/name)" "" "after another $file"
	done
}

test_the_recording_has_the_name_unless_it_is_stale() {
	[ "$OP_BACKEND" != timer ] || skip "there are no counters"
	mount_fs
	set_slot 0 "$OP_BRANCHES" 1000000
	put 0/name MY_EVENT.ANY:c=1
	expect_match "$(recorded_strings)" '^MY_EVENT\.ANY:c=1$'
	put 0/event "$OP_CYCLES"
	recorded_strings >found
	expect_match "$(cat found)" '^CPU_(CYCLES|CLK_UNHALTED)$'
	expect_eq "$(grep -c MY_EVENT found)" 0
}

test_time_does_not_take_the_name() {
	mount_fs
	put backend timer
	set_slot 0 "$OP_CYCLES" 1000000
	put 0/name MINE
	expect_eq "$(recorded_strings | grep -Ex 'MINE|TIMER')" TIMER
}

run_tests test_state_follows_a_run test_state_gives_substitutions_and_refusals \
	test_a_name_is_checked test_a_name_belongs_to_one_event \
	test_the_recording_has_the_name_unless_it_is_stale test_time_does_not_take_the_name
