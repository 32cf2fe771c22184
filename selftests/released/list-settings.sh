#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# In a guest, after "opcontrol --setup": prints the settings that have reached the module.

cd /dev/oprofile || exit
grep . backend backtrace_depth stack_size buffer_size buffer_watershed cpu_buffer_size \
	[0-2]/enabled [0-2]/event [0-2]/count [0-2]/unit_mask [0-2]/kernel [0-2]/user
