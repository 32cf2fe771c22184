#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Nothing that disturb.sh changed reaches the next collection.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

# Only the reset between collections may clean up.
reset_guest() {
	:
}

test_the_kernels_settings_are_restored() {
	expect_eq "$(cat /proc/sys/kernel/perf_event_max_sample_rate)" "$(cat "$OUT/rate")"
	expect_eq "$(cat /sys/devices/system/cpu/online)" 0-1
	expect_eq "$(cat /sys/kernel/tracing/set_event)" ""
	expect_eq "$(grep -vc '^#' /sys/kernel/tracing/trace)" 0
}

test_the_module_has_its_defaults() {
	expect_eq "$(grep -c oprofilefs /proc/mounts)" 0
	mount_fs
	expect_eq "$(cat $FS/enable $FS/0/enabled $FS/0/count | xargs)" "0 0 0"
	expect_match "$(cat $FS/backend)" '\[auto\]'
}

run_tests test_the_kernels_settings_are_restored test_the_module_has_its_defaults
