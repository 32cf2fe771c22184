#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Runs the board's commands of Documentation/recipes.rst. test_board.py runs the workstation's.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

HERE=$PWD

# Runs a recipe, and leaves all that it prints in the file "printed".
run_recipe() {
	ln -sf "$HERE/app" app
	sh -e "$HERE/recipes/$1" >printed 2>&1 || fail "$(cat printed)"
	cat printed
}

test_how_many() {
	run_recipe recipe-count-by-hand
	expect_between "$(cat printed)" 150000000 200000000
	run_recipe recipe-count
	expect_match "$(cat printed)" '^ +7[5-9],[0-9,]+  INSTRUCTIONS  \(0\.50 instructions per cycle\)$'
	expect_match "$(cat counts.csv)" '^BRANCHES,[1-9][0-9]{6},all,0,1\.0'
}

test_what_is_hot() {
	run_recipe recipe-top
	expect_match "$(grep -A 1 ' works$' printed)" '100% from main'
	run_recipe recipe-top-recording
	expect_match "$(grep -A 1 ' works$' printed)" '100% from main'
}

# A wait that began before the recording would not be seen, so the program works for a while first.
test_what_happened_before_the_stall() {
	touch /tmp/app.alive
	(sleep 1 && exec "$HERE/app" hang) &
	run_recipe recipe-keep
	expect_match "$(cat printed)" ' app +\[kernel\] +(__se_)?sys_pause$'
	cp /var/lib/oprofile/samples/stall/perf.data "$OUT/stall.data"
}

test_why_is_it_slow() {
	run_recipe recipe-off-cpu
	expect_match "$(cat printed)" '^ *(99|100)\.[0-9]% .* do_nanosleep$'
	cp -R oprofile_data "$OUT"
}

run_tests test_how_many test_what_is_hot test_what_happened_before_the_stall test_why_is_it_slow
