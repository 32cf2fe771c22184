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
}

expect_throttled() {
	expect_between "$(stat_total sample_throttled)" 1 100000
}

test_the_usual_back_end() {
	survives "$OP_BACKEND"
	expect_throttled
}

# On x86 the traced timer interrupt takes only two thirds of the period, so nothing starves and
# nothing need be throttled. There the 4 ms of work must end in a bounded time.
test_the_timer() {
	survives timer
	case $OP_ISA in
	x86_64) expect_between "${output##*ns=}" 4000000 20000000 ;;
	*) expect_throttled ;;
	esac
}

run_tests test_the_usual_back_end test_the_timer
