#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Makes each interrupt outlast the period, after the self-test has measured its cost. A tracer
# does that here, by recording the kernel's stack at the end of every interrupt.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

# set_triggers TRIGGER: on the events that follow our handler, as far as this kernel has them.
set_triggers() {
	for event in irq/irq_handler_exit timer/hrtimer_expire_exit nmi/nmi_handler \
		     irq_vectors/local_timer_exit; do
		[ ! -e $TRACING/events/$event ] || echo "$1" >$TRACING/events/$event/trigger
	done
}

survives() {
	mount_fs
	put backend "$1"
	set_slot 0 "$OP_CYCLES" 12000
	put enable 1
	set_triggers stacktrace
	output=$("$WORKLOADS/split" 2)
	put enable 0
	set_triggers '!stacktrace'
	expect_match "$output" '^ns='
	expect_between "$(stat_total sample_throttled)" 1 100000
}

test_the_usual_back_end() {
	survives "$OP_BACKEND"
}

test_the_timer() {
	survives timer
}

run_tests test_the_usual_back_end test_the_timer
