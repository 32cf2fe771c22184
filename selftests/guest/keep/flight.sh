# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Functions that the tests of --keep share.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh
# shellcheck source=selftests/guest/tools/common.sh
. ./common.sh

export OPROFILE_DAEMONRC=daemonrc

# start_pulse SLEEP_MS: one process that lives on, and a new one that ends in each round.
start_pulse() {
	"$HERE/pulse" 2 "$1" "$WORKLOADS/split" 2 >/dev/null &
}

# The daemon may still answer a dump of the last command, so let it finish.
session_files() {
	sleep 1
	find session -type f -exec stat -c '%n %s %y' {} +
}

# save NAME: saves the window for the host, with the time in nanoseconds.
save() {
	awk '{ printf "%.0f", $1 * 1e9 }' /proc/uptime >"$OUT/$1.out"
	opcontrol --save="$1"
	cp "session/samples/$1/perf.data" "$OUT/$1.data"
}
