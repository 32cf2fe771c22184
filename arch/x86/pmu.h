/* SPDX-License-Identifier: GPL-2.0 */
/* One description for Intel's and AMD's counters, which differ mainly in addresses and limits. */
#ifndef OPROFILE_X86_PMU_H
#define OPROFILE_X86_PMU_H

#include <asm/msr-index.h>

#include "driver/run/backend.h"

#define X86_CYCLES_CODE		0x3c
#define X86_INSTRUCTIONS_CODE	0xc0
#define AMD_CYCLES_CODE		0x76

/* Counters are numbered as in the global registers, where fixed ones start at 32. */
#define X86_FIRST_FIXED		32
#define X86_MAX_GENERAL		16
#define X86_MAX_FIXED		3

struct op_x86_pmu {
	unsigned int nr_general, nr_fixed;
	u64 general_mask, fixed_mask;		/* the bits that a counter has */
	u32 first_select, first_counter, stride;
	u32 global_control, global_status, global_clear;	/* 0 where there are none */

	/*
	 * Delivering the NMI masks LVTPC, so the handler must unmask it. On AMD this is set
	 * only once a hypervisor has been seen to do so.
	 */
	bool masks_on_delivery;
	bool late_nmis;		/* any overflow may be followed by an extra NMI */
	bool needs_dummy_events;	/* see run_dummy_events() */

	/* Why the registers must be left to perf, or NULL. */
	const char *unsafe;
	/* Returns a bit for each counter that can count the event, or 0 to leave it to perf. */
	u64 (*counters_for)(const struct op_event *event);
	bool (*counts_here)(const struct op_event *event);
	/* Optional; see op_arch_generic_config(). */
	int (*generic_config)(const struct op_event *event);
};

extern struct op_x86_pmu op_x86_pmu;
extern const struct op_backend op_x86_backend;

/* ownership.c */
int op_x86_assign_counters(struct op_run *run);
int op_x86_reserve(struct op_run *run);
void op_x86_unreserve(void);

static inline u32 op_x86_select_msr(unsigned int counter)
{
	return op_x86_pmu.first_select + counter * op_x86_pmu.stride;
}

static inline u32 op_x86_counter_msr(unsigned int counter)
{
	if (counter >= X86_FIRST_FIXED)
		return MSR_CORE_PERF_FIXED_CTR0 + counter - X86_FIRST_FIXED;
	return op_x86_pmu.first_counter + counter * op_x86_pmu.stride;
}

static inline u64 op_x86_general_counters(void)
{
	return BIT_ULL(op_x86_pmu.nr_general) - 1;
}

#endif /* OPROFILE_X86_PMU_H */
