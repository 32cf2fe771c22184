#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Records modules and BPF programs that come and go. test_kernel_code.py checks their names.
. ../lib.sh

HERE=$PWD

# The second build stays loaded, so kallsyms ends up with its symbols alone.
test_records_two_builds_of_a_module() {
	mkdir "$OUT/first" "$OUT/second"
	cp "$HERE/phases.ko" "$OUT/first"
	cp "$HERE/rebuilt.ko" "$OUT/second/phases.ko"
	trap 'rmmod phases' EXIT
	operf --session-dir="$OUT/modules" -e CPU_CYCLES:200000 \
		sh -c "insmod $OUT/first/phases.ko && rmmod phases && insmod $OUT/second/phases.ko"
}

# Only x86 kernels compile BPF programs by default.
test_records_bpf_programs() {
	[ "$(uname -m)" = x86_64 ] || return 0
	loops=$HERE/bpf_loops
	"$loops" older operf --session-dir="$OUT/bpf" -e CPU_CYCLES:200000 \
		sh -c "$loops held && $loops first && sleep 1 && $loops second && sleep 1 &&
		       $loops seccomp" >"$OUT/bpf.pids"
}

run_tests test_records_two_builds_of_a_module test_records_bpf_programs
