#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Records ten minutes of bzip2, then aggregates the same samples. test_ten_minutes.py compares the
# two recordings.
. ../lib.sh
# shellcheck source=selftests/guest/tools/common.sh
. ./common.sh

export OPROFILE_DAEMONRC=daemonrc
CASE_SECONDS=3000

# One process compresses the guest's own programs, over and over.
record_plainly() {
	cat /bin/busybox /lib/*/*.so.* >input
	opcontrol --session-dir=plain --event=CPU_CYCLES:1000000 --start
	# shellcheck disable=SC2046 # one word for each round
	"$HERE/bzip2" -c $(yes input | head -n 100) >/dev/null &
	sleep 600
	opcontrol --shutdown
	kill $!
	keep_session plain plain
	cp plain/samples/current/kallsyms "$OUT"
}

# Replays the first recording at its original pace into a second daemon, through a FIFO that is
# mounted over the module's buffer file.
merge_the_same_samples() {
	shrink_kallsyms
	mkfifo feed
	exec 8<>feed
	mount -o bind feed $FS/buffer
	oprofiled --session-dir=merged --aggregate=60
	"$HERE/replay" <"$OUT/plain.data" >feed
	opcontrol --session-dir=merged --dump
	awk '/^VmHWM/ { print $2 }' "/proc/$(cat merged/lock)/status" >"$OUT/merged.kib"
	opcontrol --session-dir=merged --shutdown
	umount $FS/buffer
	keep_session merged merged
}

test_ten_minutes_of_bzip2() {
	record_plainly
	merge_the_same_samples
}

run_tests test_ten_minutes_of_bzip2
