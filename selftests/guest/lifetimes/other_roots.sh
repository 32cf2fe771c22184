#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Records processes in chroots and containers. test_other_roots.py checks their names.
. ../lib.sh

HERE=$PWD

# record_user NAME SCRIPT: the kernel is left out, so kallsyms can be empty, which is quicker.
record_user() {
	mount -o bind /dev/null /proc/kallsyms
	trap 'umount /proc/kallsyms' EXIT
	operf --session-dir="$OUT/$1" -e CPU_CYCLES:100000:0:0:1 sh -ec "$2" >/dev/null
}

# The recorder is stopped while the first two run, so they are gone when it hears of them.
test_records_chroots() {
	mkdir -p "$OUT/jail/$OUT"
	cp "$WORKLOADS/brief_a" "$OUT/with_id"
	cp "$WORKLOADS/brief_b" "$OUT/jail/$OUT/with_id"
	for name in gone alive; do
		cp "$HERE/no_id_a" "$OUT/$name"
		cp "$HERE/no_id_b" "$OUT/jail/$OUT/$name"
	done
	sleep 1
	record_user chroots "kill -STOP \$PPID
		chroot $OUT/jail $OUT/with_id 5000000
		chroot $OUT/jail $OUT/gone 5000000
		kill -CONT \$PPID
		chroot $OUT/jail $OUT/alive 600000000"
}

test_records_compilers_in_containers() {
	record_user containers "$HERE/jit map in_one & $HERE/jit map in_another; wait
		$HERE/jit dump short long"
}

run_tests test_records_chroots test_records_compilers_in_containers
