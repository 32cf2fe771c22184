#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records what the hooks do not see: an exec while sampling is off, and probes that the
# kernel skips. test_gaps.py checks the recordings.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

HERE=$PWD

test_record_an_exec_between_two_runs() {
	mount_fs
	set_slot 0 "$OP_CYCLES" 200003
	start_older
	mkfifo go
	exec 7<$FS/buffer
	put enable 1
	sh -c "read -r _ <go; exec $WORKLOADS/churn older 100 <go >new.log" &
	usleep 200000
	put enable 0
	cat <&7 >"$OUT/between.data"

	exec 6<>go
	echo >&6
	wait_for grep -qs ready new.log
	put enable 1
	echo >&6
	wait_for grep -q span new.log
	older_works >"$OUT/between.out"
	grep span new.log >>"$OUT/between.out"
	put enable 0
	cat <&7 >>"$OUT/between.data"
	keep_state between
}

has_lost() {
	[ "$(cat $FS/stats/event_lost_overflow)" = "$1" ]
}

test_record_missed_probes() {
	mount_fs
	start_reader missed
	put enable 1
	insmod "$HERE/nested_probe.ko" hits=7
	rmmod nested_probe
	wait_for has_lost 7
	sleep 1
	cp "$OUT/missed.data" "$OUT/missed_before_stop.data"
	put enable 0
	wait "$reader"
}

test_missed_probes_get_no_advice_about_buffers() {
	operf -o "$OUT/advice.data" insmod "$HERE/nested_probe.ko" hits=7 2>log
	rmmod nested_probe
	expect_match "$(cat log)" '7 process and mapping records were missed'
	expect_eq "$(grep -c buffer-size log) $(cat $FS/stats/event_lost_missed)" "0 7"
}

test_record_one_file_under_changing_names() {
	mount_fs
	record renamed "$HERE/map_and_rename"
}

run_tests test_record_an_exec_between_two_runs test_record_missed_probes \
	test_missed_probes_get_no_advice_about_buffers \
	test_record_one_file_under_changing_names
