#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Drives optop's live view through a terminal. test_screen.py checks what was drawn.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

HERE=$PWD

# The second process has a name that would clear the screen.
test_keys_change_the_view() {
	odd=$(printf './\033[2Jx')
	ln -s "$HERE/shares" "$odd"
	"$HERE/shares" 1000 &
	while sleep 0.2; do "$odd" 1; done &
	"$HERE/typist" 'exec optop -g -e CPU_CYCLES:1000000:0:0:1 -d 0.3' \
		sixty c 'Callers of sixty' c 'All processes' p 'Process ' "$(printf '\033[B')" \
		'Process ' c 'Callers of thirty' cs 'by function' q >"$OUT/keys.screen"
	expect_eq "$(tail -n 1 "$OUT/keys.screen")" "status 0, modes restored"
}

test_signals_restore_the_terminal() {
	expect_eq "$("$HERE/typist" 'exec optop' quit "$(printf '\003')" | tail -n 1)" "status 0, modes restored"
	expect_eq "$("$HERE/typist" 'exec optop' quit "$(printf '\034')" | tail -n 1)" "status 131, modes restored"
	expect_eq "$(cat $FS/enable)" 0
}

run_tests test_keys_change_the_view test_signals_restore_the_terminal
