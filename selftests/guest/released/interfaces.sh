#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Every file, module parameter and trace event of a release still exists.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

HERE=$PWD

test_nothing_released_is_missing() {
	case $OP_ISA in
	arm*) arch=arm ;;
	*) arch=x86 ;;
	esac
	mount_fs
	sh "$HERE/list-kernel-interfaces.sh" >today
	cat "$HERE"/format-*/"kernel-$arch.txt" >released
	expect_eq "$(grep -vxFf today released)" "" "to be missing"
}

run_tests test_nothing_released_is_missing
