// SPDX-License-Identifier: GPL-2.0
/* Completes the architecture's description of the CPU, asking perf about unknown counters. */
#include "driver/backend/backends.h"
#include "driver/cpu/cpu_info.h"
#include "driver/run/arch.h"

/* Assumed for a PMU that only perf knows: perf does not tell the number, and none has fewer. */
#define GENERIC_COUNTERS	2

int op_cpu_info_init(void)
{
	int perf_counts, err = op_arch_init();

	if (err)
		return err;
	perf_counts = op_arch.nr_counters ? 0 : op_perf_has_counters();
	if (perf_counts < 0) {
		op_arch_exit();
		return perf_counts;
	}
	if (perf_counts) {
		op_arch.cpu_type = op_arch.generic_cpu_type;
		op_arch.nr_counters = GENERIC_COUNTERS;
	}
	op_arch.cpu = op_cpu_desc_find(op_arch.cpus, op_arch.nr_counters ? op_arch.cpu_type : "timer");
	op_arch.nr_slots = clamp_t(unsigned int, op_arch.nr_counters, op_arch.min_slots,
				   OP_MAX_SLOTS);
	return 0;
}
