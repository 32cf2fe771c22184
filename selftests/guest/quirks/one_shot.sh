#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# An interrupt that comes once and never again does not pass the self-test.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

test_it_is_polled_from_the_start() {
	trap 'pmu-fault cut 0' EXIT
	mount_fs
	set_slot 0 "$OP_CYCLES" 400000
	pmu-fault cut 2
	expect_backend poll
	expect_match "$(cat $FS/status)" 'CPU 0 gives one sample and then no more'
}

run_tests test_it_is_polled_from_the_start
