#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records Debian's BusyBox, which on ARM has no unwind tables. test_busybox.py checks the stacks.

# shellcheck source=selftests/guest/table/record.sh
. ./record.sh

test_record_busybox() {
	record_by gzip "" "head -c 400000 /bin/busybox | gzip >/dev/null"
	# shellcheck disable=SC2016 # for the inner shell
	record_by sh "" 'i=0; while [ $i -lt 3000 ]; do i=$((i + 1)); j=${i%1}$i; done'
}

run_tests test_record_busybox
