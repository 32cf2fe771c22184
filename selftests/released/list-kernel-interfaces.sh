#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# In a guest with oprofilefs mounted: prints a line for each file, module parameter and field
# of a trace event. Slot 0 and CPU 0 stand for the others.

cd /dev/oprofile || exit
find . -type f ! -path './[1-9]*' ! -path './stats/cpu[1-9]*' -exec stat -c 'file %n %a' {} + | sort

cd /sys/module/oprofile/parameters || exit
stat -c 'parameter %n %a' -- *

cd /sys/kernel/tracing/events || exit
for event in oprofile/*/ portio/*/; do
	[ -d "$event" ] || continue
	sed -n "/common_/d; s|.*field:\([^;]*\);.*|event ${event%/} \1|p" "${event}format"
done
