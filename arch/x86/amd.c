// SPDX-License-Identifier: GPL-2.0
/* AMD's four legacy counters, its six core counters, and the global registers of PerfMonV2. */
#include <asm/cpufeature.h>
#include <asm/perf_event.h>
#include <asm/processor.h>

#include "arch/x86/vendors.h"
#include "driver/kernel/compat.h"
#include "driver/run/arch.h"

#define COUNTER_BITS		48
#define FIRST_ZEN_FAMILY	0x17
/* This event can count more than 15 in a cycle, which needs a pair of counters: left to perf. */
#define ZEN_FLOPS_CODE		0x003

/* PerfMonV2. Kernels before 5.19 have no names for its CPUID fields and registers. */
#define MAX_EXTENDED_LEAF	0x80000000
#define PERFMON_LEAF		0x80000022
#define EAX_HAS_V2		BIT(0)
#define EBX_CORE_COUNTERS	GENMASK(3, 0)
#define MSR_GLOBAL_STATUS	0xc0000300
#define MSR_GLOBAL_CONTROL	0xc0000301
#define MSR_GLOBAL_CLEAR	0xc0000302

static bool is_northbridge(const struct op_event *event)
{
	return (event->code & 0xe0) == 0xe0;
}

/* On family 15h each event works only on certain counters. Unknown events are left to perf. */
static u64 family_15h_counters_for(const struct op_event *event)
{
	if (!op_event_by_code(op_arch.cpu, event->code, event->unit_mask))
		return 0;
	return (event->code & 0xff0) == 0xc0 ? op_x86_general_counters() : GENMASK(2, 0);
}

static u64 amd_counters_for(const struct op_event *event)
{
	if (boot_cpu_data.x86 >= FIRST_ZEN_FAMILY)
		return event->code == ZEN_FLOPS_CODE ? 0 : op_x86_general_counters();
	if (boot_cpu_data.x86 == 0x15)
		return family_15h_counters_for(event);
	/*
	 * Northbridge events are shared by a chip's cores, and only one may count them:
	 * left to perf.
	 */
	return is_northbridge(event) ? 0 : op_x86_general_counters();
}

/* AMD's cycle and instruction events have no unit mask, so refuse them with one. */
static bool amd_counts_here(const struct op_event *event)
{
	return !event->unit_mask ||
	       (event->code != X86_CYCLES_CODE && event->code != AMD_CYCLES_CODE &&
		event->code != X86_INSTRUCTIONS_CODE);
}

static const char *cpu_type(void)
{
	static const char *const by_family[] = {
		[0x06] = "i386/athlon",
		[0x0f] = "x86-64/hammer",
		[0x10] = "x86-64/family10",
		[0x11] = "x86-64/family11h",
		[0x12] = "x86-64/family12h",
		[0x14] = "x86-64/family14h",
		[0x15] = "x86-64/family15h",
		[0x16] = "x86-64/family16h",
		[0x17] = "x86-64/family17h",
		[0x19] = "x86-64/family19h",
		[0x1a] = "x86-64/family1ah",
	};
	unsigned int family = boot_cpu_data.x86;

	return (family < ARRAY_SIZE(by_family) ? by_family[family] : NULL) ?: "x86-64/amd-generic";
}

const char *op_amd_identify(void)
{
	if (boot_cpu_data.x86 < 6)
		return NULL;
	op_x86_pmu = (struct op_x86_pmu){
		.nr_general = AMD64_NUM_COUNTERS,
		.general_mask = GENMASK_ULL(COUNTER_BITS - 1, 0),
		.first_select = MSR_K7_EVNTSEL0,
		.first_counter = MSR_K7_PERFCTR0,
		.stride = 1,
		.late_nmis = true,
		.counters_for = amd_counters_for,
		.counts_here = amd_counts_here,
	};
	/* Event codes have 12 bits, except on the Athlon, where they have 8. */
	if (boot_cpu_data.x86 > 6)
		op_arch.max_code = 0xfff;
	if (!boot_cpu_has(X86_FEATURE_PERFCTR_CORE))
		return cpu_type();

	op_x86_pmu.nr_general = AMD64_NUM_COUNTERS_CORE;
	op_x86_pmu.first_select = MSR_F15H_PERF_CTL;
	op_x86_pmu.first_counter = MSR_F15H_PERF_CTR;
	op_x86_pmu.stride = 2;
	if (cpuid_eax(MAX_EXTENDED_LEAF) >= PERFMON_LEAF && cpuid_eax(PERFMON_LEAF) & EAX_HAS_V2) {
		op_x86_pmu.nr_general = cpuid_ebx(PERFMON_LEAF) & EBX_CORE_COUNTERS;
		op_x86_pmu.global_control = MSR_GLOBAL_CONTROL;
		op_x86_pmu.global_status = MSR_GLOBAL_STATUS;
		op_x86_pmu.global_clear = MSR_GLOBAL_CLEAR;
	}
	return cpu_type();
}
