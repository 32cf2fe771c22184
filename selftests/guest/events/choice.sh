#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# On an Intel CPU whose counters the native back end cannot reserve, perf is chosen instead.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

test_native_steps_aside() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	put enable 1
	expect_eq "$(cat $FS/active_backend)" perf
	expect_match "$(cat $FS/status)" 'native back end cannot be used: .*version 6'
	wait_for is_sampled 0
}

run_tests test_native_steps_aside
