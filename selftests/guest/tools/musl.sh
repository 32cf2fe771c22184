#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Records with the musl build of the tools. test_musl.py checks its size and the recording.
. ../lib.sh
. ./common.sh

test_records_with_nothing_but_busybox() {
	use_musl
	cp "$(command -v operf)" "$OUT/musl-tools"
	operf -e CPU_CYCLES:100000 -o "$OUT/musl.data" "$WORKLOADS/split" 30
}

run_tests test_records_with_nothing_but_busybox
