#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Linux 5.10 has an OProfile driver of its own, with the same module and file system names.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

OLD_DRIVER=$PWD/old-oprofile.ko

test_the_tools_name_the_old_driver_and_the_cure_works() {
	rmmod oprofile
	insmod "$OLD_DRIVER"
	expect_error 'old OProfile driver' opcontrol --start
	expect_error 'old OProfile driver' operf true
	operf true 2>&1 | sed -n 's/[^"]*run "\([^"]*\)".*/\1/p' | sh -e
	operf "$WORKLOADS/split" 5
	[ -s oprofile_data/samples/current/perf.data ]
}

run_tests test_the_tools_name_the_old_driver_and_the_cure_works
