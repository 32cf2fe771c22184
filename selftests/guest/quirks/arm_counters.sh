#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# On some boards only ARM's cycle counter works, so the self-test tries an event counter too.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

test_the_self_test_uses_an_event_counter() {
	trace_only oprofile:pmu_write
	set_slot 0 "$OP_INSTRUCTIONS" 200000
	expect_backend "$OP_BACKEND"
	expect_eq "$(grep -c 'event counters' $FS/status)" 0
	# Only the native back end's register writes are traced.
	[ "$OP_BACKEND" != native ] ||
		expect_match "$(cat $TRACING/trace)" 'register=PMXEVTYPER(_EL0)? value=0x0*11 '
}

# A pass with cycles is remembered, so the fault meets only the test of the event counter.
test_a_silent_event_counter_gives_a_warning() {
	trap 'pmu-fault cut 0' EXIT
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	put enable 1
	put enable 0
	pmu-fault cut 1
	set_slot 0 "$OP_INSTRUCTIONS" 2000000000
	expect_backend "$OP_BACKEND"
	expect_match "$(cat $FS/state)" '^warning=The event counters did not count.*non-invasive debug'
}

run_tests test_the_self_test_uses_an_event_counter \
	test_a_silent_event_counter_gives_a_warning
