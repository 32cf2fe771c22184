# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Functions that the test scripts of the device tools share.

HERE=$PWD

use_musl() {
	mkdir -p /tmp/musl
	for tool in ocount opcontrol operf ophelp oprofiled optop; do
		ln -sf "$HERE/musl-tools" /tmp/musl/$tool
	done
	PATH=/tmp/musl:$PATH
}

# Mounts a short file over /proc/kallsyms, since the real one takes seconds to read in an emulator.
# This replaces the caller's EXIT trap.
shrink_kallsyms() {
	head -n 50 /proc/kallsyms >kallsyms
	mount -o bind kallsyms /proc/kallsyms
	trap 'umount /proc/kallsyms' EXIT
}

# Test the musl build on this target. The other x86 targets test the glibc build.
[ "$OP_TARGET" != x86_64 ] || use_musl
