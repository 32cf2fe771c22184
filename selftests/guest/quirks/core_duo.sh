#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Core Duo counts retired floating-point instructions only on its first counter.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

test_the_event_gets_that_counter() {
	trace_only oprofile:pmu_write
	set_slot 0 0xc1 100000
	expect_backend native
	expect_match "$(cat $TRACING/trace)" 'register=EVTSEL0 value=0x005300c1 '
}

run_tests test_the_event_gets_that_counter
