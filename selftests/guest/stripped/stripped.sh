#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Records a stripped library, as boards have them. test_stripped.py checks the reported names.
. ../lib.sh

HERE=$PWD

# profile NAME OPERF_OPTION ARGUMENT...
profile() {
	name=$1
	option=$2
	shift 2
	cp "$HERE/old.stripped" /tmp/libwork.so
	operf -e CPU_CYCLES:50000 "$option" -d "$OUT/$name" "$HERE/app" /tmp/libwork.so "$@" \
		>"$OUT/$name.out"
}

test_records_a_stripped_library() {
	cp "$HERE/old.so" "$HERE/new.so" "$HERE/old.stripped" "$OUT"
	find /lib/modules -name 'oprofile.ko*' -exec cp {} "$OUT" \;
	profile steady --callgraph
}

# Replaces the library twice: after the recorder has had time to read its build id, and at once.
test_records_its_replacement() {
	cp "$HERE/new.stripped" /tmp/next.so
	profile replaced --system-wide 'sleep 3; mv /tmp/next.so /tmp/libwork.so'
	cp "$HERE/new.stripped" /tmp/next.so
	profile raced --system-wide 'mv /tmp/next.so /tmp/libwork.so'
}

run_tests test_records_a_stripped_library test_records_its_replacement
