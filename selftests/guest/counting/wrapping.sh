#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Counts more instructions than 32 bits hold.

# shellcheck source=selftests/guest/counting/counts.sh
. ./counts.sh

test_totals_pass_2_to_the_32() {
	for backend in $(counting_backends); do
		"$LOOP" 200 &
		count=$(count_instructions --backend="$backend" "$LOOP" 4400)
		echo "$backend counted $count"
		expect_millions "$count" 4400
	done
}

run_tests test_totals_pass_2_to_the_32
