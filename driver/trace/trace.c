// SPDX-License-Identifier: GPL-2.0
/* Instantiates the oprofile trace events, and holds the flags of context.h. */
#include <linux/module.h>

#define CREATE_TRACE_POINTS
#include "driver/trace/trace.h"

bool op_clock_may_be_probed;
bool op_tp_printk __read_mostly;
