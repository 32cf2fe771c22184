#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Runs one collection: resets the guest, then starts the kernel's run_kselftest.sh.

export WORKLOADS="$PWD/workloads" RESULTS="$PWD/results"

# If /usr/bin/timeout exists, kselftest passes it an option that BusyBox lacks. Move it away.
if [ -e /usr/bin/timeout ]; then
	rm /usr/bin/timeout
	ln -sf "$(command -v busybox)" /sbin/timeout
fi

sh ./reset.sh >&2 || exit
exec sh ./run_kselftest.sh "$@"
