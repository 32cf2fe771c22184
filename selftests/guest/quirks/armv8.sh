#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# An ARMv8 core under a 32-bit kernel.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

test_its_node_is_known() {
	mount_fs
	set_slot 0 "$OP_INSTRUCTIONS" 200000
	expect_backend native
	expect_sampled 0
}

# The model does not count cache refills, and its PMCEID0 says so.
test_the_core_says_which_events_it_has() {
	mount_fs
	expect_lacking 0x03
}

run_tests test_its_node_is_known \
	test_the_core_says_which_events_it_has
