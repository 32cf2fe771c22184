#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Asks for samples faster than the CPU can take interrupts. The workload runs in user mode, which
# the slot excludes, so the handler drops each sample at almost no cost. The machine survives only
# if throttling also counts the cost of the interrupt itself.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

survives() {
	mount_fs
	put backend "$1"
	set_slot 0 "$OP_CYCLES" 1 1 0
	put enable 1
	expect_match "$("$WORKLOADS/split" 500)" '^ns='
	put enable 0
}

test_the_usual_back_end() {
	survives "$OP_BACKEND"
}

test_the_timer() {
	survives timer
}

run_tests test_the_usual_back_end test_the_timer
