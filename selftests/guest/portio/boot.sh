#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Tests port tracing and sampling from boot. The driver is built into the kernel, whose arguments
# have trace_event=portio and oprofile.start=1.

# shellcheck source=selftests/guest/portio/portio.sh
. ./portio.sh

test_traced_since_boot() {
	mount_fs
	cat $TRACING/trace >"$OUT/boot.trace"
	expect_eq "$(summary state) $(summary missed)" "on 0"
	expect_between "$(summary freed)" 1 1000
	expect_eq "$(cat $FS/enable)" 1
}

test_toggles_after_init_code_is_freed() {
	mount_fs
	armed=$(summary armed)
	echo 0 >$EVENTS/enable
	expect_eq "$(summary armed)" 0
	echo 1 >$EVENTS/enable
	expect_eq "$(summary armed)" "$armed"
}

run_tests test_traced_since_boot test_toggles_after_init_code_is_freed
