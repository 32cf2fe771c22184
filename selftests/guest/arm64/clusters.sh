#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# big.LITTLE: CPU 0 is a Cortex-A53, and CPU 1 a Cortex-A72.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

test_both_clusters_are_sampled() {
	mount_fs
	expect_eq "$(cat $FS/cpu_type)" arm/armv8-ca53
	set_slot 0 "$OP_INSTRUCTIONS" 200000
	expect_backend native
	expect_sampled 0
	expect_sampled 1
}

# 0xc9 is the Cortex-A53's own. 0x76 is a recommended event that only the Cortex-A72 has.
test_an_event_of_one_cluster_names_the_other() {
	mount_fs
	set_slot 0 0xc9 20000
	expect_backend native
	expect_match "$(cat $FS/status)" '^BR_COND does not cover CPU 1,'
	put enable 0
	set_slot 0 0x76 20000
	expect_backend native
	expect_match "$(cat $FS/status)" 'does not cover CPU 0,'
	expect_sampled 1
}

run_tests test_both_clusters_are_sampled test_an_event_of_one_cluster_names_the_other
