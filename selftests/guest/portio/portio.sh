# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2034
#
# Functions that the port I/O test scripts share.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

EVENTS=$TRACING/events/portio
HERE=$PWD
CASE_SECONDS=800

# Replaces lib.sh's function with one that does not reload the module, since each load has to scan
# the kernel for port instructions again, which takes seconds.
reset_guest() {
	wait_for kill_case
	wait_for unmount_all
}

summary() {
	sed -n "s/^$1: //p" $FS/portio
}

exercise() {
	echo "${2:-1}" >"/sys/module/exercise/parameters/$1"
}

clear_trace() {
	: >$TRACING/trace
}

# write_port PORT OCTAL
write_port() {
	printf '%b' "\\0$2" | dd of=/dev/port bs=1 seek=$(($1)) 2>/dev/null
}
