#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The x86 back end keeps sampling while module/meddler.c disturbs each NMI.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

HERE=$PWD

meddle() {
	if grep -q GenuineIntel /proc/cpuinfo; then
		insmod "$HERE/meddler.ko" clear_status=1
	else
		insmod "$HERE/meddler.ko" mask_lvt=1
	fi
	trap 'rmmod meddler' EXIT
}

# 100 million instructions take 200 million cycles.
expect_samples_of_the_workload() {
	"$WORKLOADS/split" 100 >/dev/null
	put enable 0
	expect_eq "$(cat $FS/active_backend)" native
	expect_between "$(stat_total sample_received)" "$1" 1200
	expect_between "$(cat /sys/module/meddler/parameters/nmis)" "$1" 1200
	expect_eq "$(stat_total overflow_missed)" 0
}

test_from_the_start() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	meddle
	put enable 1
	expect_samples_of_the_workload 1000
}

# As after a migration to another host. The watchdog may take a tenth of a second to notice.
test_from_the_middle_of_a_run() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 200000
	put enable 1
	meddle
	expect_samples_of_the_workload 400
}

run_tests test_from_the_start \
	test_from_the_middle_of_a_run
