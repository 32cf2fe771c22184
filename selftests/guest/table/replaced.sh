#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records code that takes the place of other code. test_replaced.py checks the stacks.

# shellcheck source=selftests/guest/table/record.sh
. ./record.sh

test_record_libraries_at_one_address() {
	record_by libraries --unwind=table "./loader ./frame-16.so ./frame-112.so ./frame-16.so"
}

test_record_processes_with_one_pid() {
	record_by one_pid --unwind=table "./loader -p ./frame-16.so ./frame-112.so ./frame-16.so"
}

test_record_short_programs() {
	# shellcheck disable=SC2016 # the recorded shell expands it
	record_by short --unwind=table 'for i in $(seq 200); do ./loader; done'
}

# Another mount namespace gives a process another root, as in a container.
test_a_process_with_another_root_gets_rules() {
	record_by contained --unwind=table "unshare -m ./loader ./frame-16.so"
	expect_between "$(stat_total unwind_rule_hit)" 150 1000
}

test_a_daemon_follows_a_change_of_method() {
	opcontrol --session-dir=s --no-vmlinux --event=CPU_CYCLES:500009 --callgraph=32 \
		--unwind=stack --start
	opcontrol --stop
	opcontrol --unwind=table --start
	"$HERE/loader" "$HERE/frame-16.so"
	opcontrol --shutdown
	expect_between "$(stat_total unwind_rule_hit)" 150 5000
}

run_tests test_record_libraries_at_one_address test_record_processes_with_one_pid \
	test_record_short_programs test_a_process_with_another_root_gets_rules \
	test_a_daemon_follows_a_change_of_method
