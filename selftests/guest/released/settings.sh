#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# A settings file that a release stored means the same to today's opcontrol.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

HERE=$PWD

test_a_released_daemonrc_gives_the_same_settings() {
	export OPROFILE_DAEMONRC="$PWD/daemonrc"
	for format in "$HERE"/format-*; do
		cp "$format/daemonrc" daemonrc
		opcontrol --setup
		expect_eq "$(sh "$HERE/list-settings.sh")" "$(cat "$format/daemonrc.settings")"

		# The daemon's settings never reach the module. Changing another one makes opcontrol
		# store them again, which shows what it has loaded.
		opcontrol --callgraph=13
		expect_match "$(cat daemonrc)" '^CALLGRAPH=13$'
		expect_eq "$(grep -vxFf daemonrc "$format/daemonrc" | cut -d= -f1)" CALLGRAPH
	done
}

run_tests test_a_released_daemonrc_gives_the_same_settings
