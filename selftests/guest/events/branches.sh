#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records cycles and branches together. Branches depend on the code and not on time, so their
# profile differs from that of cycles. On the poll back end they stand in for cache misses, which
# QEMU does not count. test_branches.py checks both profiles.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

test_record_cycles_and_branches() {
	mount_fs
	! grep -q AuthenticAMD /proc/cpuinfo || OP_BRANCHES=0xc2
	set_slot 0 "$OP_CYCLES" 200000
	set_slot 1 "$OP_BRANCHES" 20000
	record branches "$WORKLOADS/branchy" 100
}

run_tests test_record_cycles_and_branches
