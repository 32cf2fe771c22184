#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records several events at once. test_counters.py checks them.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

# Cycles go in the last slot, to show that any event works in any slot.
test_record_cycles_and_instructions() {
	mount_fs
	set_slot 0 "$OP_INSTRUCTIONS" 200000
	set_slot $(($(slot_count) - 1)) "$OP_CYCLES" 200000
	record both "$WORKLOADS/split" 200
}

# Each counter gets a different period, so that one counter's overflows cannot pass for another's.
test_record_every_counter() {
	mount_fs
	slot_count >"$OUT/slots"
	for slot in $(seq 0 $(($(slot_count) - 1))); do
		set_slot "$slot" "$OP_INSTRUCTIONS" $((400009 + slot * 70001))
	done
	put 1/event "$OP_CYCLES"
	use_reference_counter 0
	record every "$WORKLOADS/split" 200
}

test_record_an_event_that_never_counts() {
	mount_fs
	set_slot 1 "$OP_CYCLES" 200000
	set_slot 0 "$OP_NEVER" 1000
	record beside_never "$WORKLOADS/split" 20
	put 1/enabled 0
	record never "$WORKLOADS/split" 20
}

run_tests test_record_cycles_and_instructions test_record_every_counter \
	test_record_an_event_that_never_counts
