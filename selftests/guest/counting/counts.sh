# shellcheck shell=sh disable=SC2034
# SPDX-License-Identifier: GPL-2.0
#
# Functions that the tests of counting share.

# shellcheck source=selftests/guest/lib.sh
. ../lib.sh

LOOP=$PWD/loop

# Without a filter by mode, the kernel's own instructions are counted too: under 2% at this speed.
case $OP_ISA in
armv6) USER_INSTRUCTIONS=INSTRUCTIONS ALLOWED_PPM=25000 ;;
*) USER_INSTRUCTIONS=INSTRUCTIONS:u ALLOWED_PPM=1000 ;;
esac

need_process_counts() {
	[ "$OP_TARGET" != armv7-minimal ] || skip "this kernel reports no context switches"
}

# expect_millions COUNT MILLIONS [PPM]
expect_millions() {
	expect_between "$1" $(($2 * (1000000 - ${3:-$ALLOWED_PPM}))) $(($2 * (1000000 + ${3:-$ALLOWED_PPM})))
}

# sum_of EVENT: adds up the event's rows in counts.csv.
sum_of() {
	awk -F, -v event="$1" '$1 == event { sum += $2 } END { printf "%.0f", sum }' counts.csv
}

# count_instructions OPTION... COMMAND...
count_instructions() {
	ocount -e $USER_INSTRUCTIONS --format=csv -o counts.csv "$@"
	sum_of INSTRUCTIONS
}

# Prints the back ends that can count on this target.
counting_backends() {
	case $OP_TARGET in
	armv7-perf | armv6-noirq | arm64-perf) echo perf poll ;;
	arm*) echo native poll ;;
	*) echo native perf poll ;;
	esac
}
