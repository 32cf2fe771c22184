// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>

#define CREATE_TRACE_POINTS
#include "driver/trace/trace.h"

bool op_clock_may_be_probed;
bool op_tp_printk __read_mostly;
