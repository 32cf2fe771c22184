// SPDX-License-Identifier: GPL-2.0
/* Starts sampling as the module loads. The samples wait in the rings for a later reader. */
#define pr_fmt(fmt) "oprofile: " fmt

#include <linux/moduleparam.h>
#include <linux/security.h>

#include "driver/control/autostart.h"
#include "driver/control/lifecycle.h"
#include "driver/control/settings.h"
#include "driver/run/arch.h"

static bool start;
module_param(start, bool, 0444);
MODULE_PARM_DESC(start, "Start sampling at once");

static unsigned long start_cycles;
module_param(start_cycles, ulong, 0444);
MODULE_PARM_DESC(start_cycles, "With start: cycles between samples (default: a 1,000 Hz timer)");

static unsigned long start_depth;
module_param(start_depth, ulong, 0444);
MODULE_PARM_DESC(start_depth, "With start: backtrace_depth (default: 0)");

/* This holds over a minute of flat samples at the timer's 1,000 a second. */
#define DEFAULT_SAMPLES	65536
#define NOT_GIVEN	ULONG_MAX

static unsigned long start_samples = NOT_GIVEN;
module_param(start_samples, ulong, 0444);
MODULE_PARM_DESC(start_samples, "With start: cpu_buffer_size (default: 65536, if memory allows)");

void op_autostart(void)
{
	struct op_slot *slot = &op_settings.slots[0];
	bool size_is_named = start_samples != NOT_GIVEN;

	if (!size_is_named)
		start_samples = DEFAULT_SAMPLES;
	if (!start)
		return;
	if (security_locked_down(LOCKDOWN_PERF)) {
		pr_warn("start refused: the kernel is locked down\n");
		return;
	}
	if (start_cycles) {
		op_control_set(&slot->event, op_arch.cycles_code);
		op_control_set(&slot->count, start_cycles);
		op_control_set(&slot->enabled, 1);
	}
	op_control_set(&op_settings.backtrace_depth, start_depth);
	op_control_set_size(&op_settings.cpu_buffer_size, start_samples, size_is_named);
	op_control_start();
}
