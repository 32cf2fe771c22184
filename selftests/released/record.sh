#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# record.sh ARCH: the half of pin.py that runs in a guest, with the tools and the module of a release.
set -e

record() {
	name=$1
	shift
	operf --session-dir="$name" "$@"
}

record_arm() {
	record flat -e CPU_CYCLES:1000000 -e INSTRUCTIONS:700000 ./thumb
	record frame-pointer-arm -g --unwind=fp -e CPU_CYCLES:2000000 ./arm-fp
	record stack-copy-arm -g --unwind=stack -e CPU_CYCLES:2000000 ./thumb
	record polled --backend=poll -e CPU_CYCLES:1000000 ./thumb
	record aggregated --aggregate=1 -g --unwind=fp -e CPU_CYCLES:500000 ./arm-fp

	OPROFILE_DAEMONRC=$PWD/daemonrc opcontrol --session-dir='/tmp/run #1' \
		--event=CPU_CYCLES:150000:0:0:1 --event=INSTRUCTIONS:200000 --backend=native \
		--callgraph=12 --unwind=fp --stack-size=4096 --cpu-buffer-size=4096 \
		--buffer-size=65536 --buffer-watershed=16384 --image=/bin/busybox --max-size=2M \
		--aggregate=5 --separate=lib,cpu --vmlinux=/bin/busybox --kernel-range=c0008000,c0800000
	sh list-settings.sh >daemonrc.settings
}

record_x86() {
	record frame-pointer-x86 --timer -g --unwind=fp ./x86-fp
	record stack-copy-x86 --timer -g --unwind=stack ./x86
}

opcontrol --init
sh list-kernel-interfaces.sh >"kernel-$1.txt"
"record_$1"
