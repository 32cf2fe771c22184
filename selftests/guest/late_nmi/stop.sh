#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The x86 back end claims the NMIs that race with a stop, and no others.
# module/racing_nmis.c raises them at exact points of the stop.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

HERE=$PWD

outcome() {
	cat "/sys/module/racing_nmis/parameters/$1"
}

test_nmis_around_a_stop() {
	mount_fs
	# Branches need a general counter. At this count it never overflows by itself.
	set_slot 0 "$OP_BRANCHES" 2000000000
	put enable 1
	expect_eq "$(cat $FS/active_backend)" native
	insmod "$HERE/racing_nmis.ko"
	trap 'rmmod racing_nmis' EXIT
	put enable 0
	expect_eq "$(outcome overflow)" claimed "for the overflow during the stop"
	expect_eq "$(outcome late)" claimed "for the late NMI"
	expect_eq "$(outcome foreign)" unknown "for another source's NMI"
}

run_tests test_nmis_around_a_stop
