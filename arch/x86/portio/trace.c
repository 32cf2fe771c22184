// SPDX-License-Identifier: GPL-2.0
/* Instantiates the portio trace events. */
#include <linux/module.h>

#define CREATE_TRACE_POINTS
#include "arch/x86/portio/trace.h"
