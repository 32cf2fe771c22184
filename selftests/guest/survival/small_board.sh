#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Leaves operf alone under load, beside an application that holds half the memory.
# test_small_board.py boots the guest. The arguments are further options for operf.
set -e

meminfo() {
	awk -v name="$1:" '$1 == name { print $2 }' /proc/meminfo
}

# The module is loaded, and its file has 4 MB of debug information that a board would not carry.
rm /lib/modules/*/extra/oprofile.ko
# BusyBox and our tools are static, so the shared libraries are there only for other tests.
rm /lib/*/*.so.*

# operf turns the kernel's watermark boost off itself, as memory/rings.sh checks. But with so little
# memory, the shell's forks before it get the application killed in about one boot in ten.
echo 0 >/proc/sys/vm/watermark_boost_factor

# dd keeps its buffer while it waits to write to the pipe.
half=$(($(meminfo MemTotal) / 2))
mkfifo /tmp/pipe
dd if=/dev/zero of=/tmp/pipe bs="${half}k" count=1 &
application=$!
exec 7</tmp/pipe
head -c 1 <&7 >/dev/null
[ "$(meminfo AnonPages)" -ge $((half - 512)) ]

# Two copies of kallsyms would not fit.
head -n 100 /proc/kallsyms >/tmp/kallsyms
mount -o bind /tmp/kallsyms /proc/kallsyms

load=
for _ in 1 2 3 4; do
	gzip </dev/zero >/dev/null &
	load="$load $!"
done
operf -g --system-wide "$@" 2>log || echo $? >status
meminfo MemFree >free

# This fails if one of them was killed.
for pid in $application $load; do
	grep -q '^State:.[RS]' "/proc/$pid/status"
	kill "$pid"
done
dmesg >kernel.log
