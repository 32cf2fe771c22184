// SPDX-License-Identifier: GPL-2.0
/* Intel's architectural performance monitoring, as CPUID leaf 0xa describes it. */
#include <asm/cpufeature.h>
#include <asm/perf_event.h>
#include <asm/processor.h>

#include "arch/x86/vendors.h"
#include "driver/kernel/compat.h"

#define PERFMON_LEAF		0xa
/* From this version on, perf uses alias MSRs. Reserving the old ones no longer keeps it away. */
#define FIRST_ALIASED_VERSION	6

#define EVENT_ID(code, unit_mask)	((code) | (unit_mask) << 8)
/* The pseudo event code that Linux gives to the third fixed counter. */
#define REFERENCE_TSC			EVENT_ID(0x00, 0x03)

/* In the order of the bits in EBX of CPUID leaf 0xa, where a 1 means that the event is missing. */
static const u16 architectural_events[] = {
	0x003c, 0x00c0, 0x013c, 0x4f2e, 0x412e, 0x00c4, 0x00c5,
};

/* perf's numbers for the same events. */
static const u8 generic_configs[ARRAY_SIZE(architectural_events)] = {
	PERF_COUNT_HW_CPU_CYCLES, PERF_COUNT_HW_INSTRUCTIONS, PERF_COUNT_HW_BUS_CYCLES,
	PERF_COUNT_HW_CACHE_REFERENCES, PERF_COUNT_HW_CACHE_MISSES,
	PERF_COUNT_HW_BRANCH_INSTRUCTIONS, PERF_COUNT_HW_BRANCH_MISSES,
};

static const u16 fixed_events[X86_MAX_FIXED] = {
	X86_INSTRUCTIONS_CODE, X86_CYCLES_CODE, REFERENCE_TSC,
};

/*
 * Event codes that are left to perf, which knows the rules of each model. On some model,
 * each of these works only on certain counters, needs an extra register, or disturbs the
 * sibling hyperthread.
 */
static const u8 constrained_codes[] = {
	0x00, 0x10, 0x11, 0x12, 0x13, 0x14, 0x18, 0x19, 0x2a, 0x2b, 0x40, 0x41, 0x42, 0x43,
	0x48, 0x4e, 0x51, 0x60, 0x63, 0xa1, 0xa3, 0xa4, 0xb3, 0xb7, 0xbb, 0xc0, 0xc6, 0xc9,
	0xcb, 0xcd, 0xce, 0xd0, 0xd1, 0xd2, 0xd3,
};

/* Left to perf too: with these unit masks, the codes need an extra register on some model. */
static const u16 constrained_events[] = {
	EVENT_ID(0x0b, 0x10),				/* Nehalem, Westmere: load latency */
	EVENT_ID(0xad, 0x40), EVENT_ID(0xc2, 0x04),	/* Sapphire Rapids: front end */
	EVENT_ID(0x27, 0x01), EVENT_ID(0x27, 0x02),	/* Crestmont: snoop response */
};

#define CORE_DUO_MODEL		0x0e
#define CORE_DUO_FLOPS_CODE	0xc1

/* Nehalem and Westmere. */
static const u8 nehalem_models[] = { 0x1a, 0x1e, 0x1f, 0x2e, 0x25, 0x2c, 0x2f };
/* Intel's event lists give these only the first two counters there. perf does not know that. */
static const u8 nehalem_low_codes[] = { 0x4c, 0x52, 0x53 };

/* Use only the first four counters for other events: on CPUs with eight, many need those. */
#define UNIVERSAL_COUNTERS	0xf

static int position_in(const u16 *ids, int count, const struct op_event *event)
{
	while (count-- && ids[count] != EVENT_ID(event->code, event->unit_mask))
		;
	return count;
}

static int architectural_bit(const struct op_event *event)
{
	return position_in(architectural_events, ARRAY_SIZE(architectural_events), event);
}

static unsigned int family_6_model(void)
{
	return boot_cpu_data.x86 == 6 ? boot_cpu_data.x86_model : 0;
}

static bool is_nehalem(void)
{
	return memchr(nehalem_models, family_6_model(), sizeof(nehalem_models));
}

static u64 intel_counters_for(const struct op_event *event)
{
	int fixed = event->extra ? -1 : position_in(fixed_events, op_x86_pmu.nr_fixed, event);
	u64 counters = fixed < 0 ? 0 : BIT_ULL(X86_FIRST_FIXED + fixed);
	u64 general = op_x86_general_counters();

	/* With the microcode for the TSX erratum, transactions corrupt the fourth counter. */
	if (boot_cpu_has(X86_FEATURE_TSX_FORCE_ABORT))
		general &= ~BIT_ULL(3);
	if (architectural_bit(event) >= 0)
		return counters | general;
	if (memchr(constrained_codes, event->code, sizeof(constrained_codes)) ||
	    position_in(constrained_events, ARRAY_SIZE(constrained_events), event) >= 0)
		return counters;
	if (family_6_model() == CORE_DUO_MODEL && event->code == CORE_DUO_FLOPS_CODE)
		return general & BIT(0);
	if (is_nehalem() && memchr(nehalem_low_codes, event->code, sizeof(nehalem_low_codes)))
		return general & GENMASK(1, 0);
	return general & UNIVERSAL_COUNTERS;
}

static bool intel_counts_here(const struct op_event *event)
{
	union cpuid10_eax eax = { .full = cpuid_eax(PERFMON_LEAF) };
	int bit = architectural_bit(event);

	if (bit >= 0)
		return bit < eax.split.mask_length && !(cpuid_ebx(PERFMON_LEAF) & BIT(bit));
	/*
	 * For cycles, masks 0 and 1 were handled above. Some models have mask 2, and
	 * those from Ice Lake on have mask 8. None has any other.
	 */
	return event->code != X86_CYCLES_CODE || event->unit_mask == 2 || event->unit_mask == 8;
}

static int intel_generic_config(const struct op_event *event)
{
	int bit = architectural_bit(event);

	return bit < 0 || event->extra ? -1 : generic_configs[bit];
}

/* Returns OProfile's name for the model. It called all later models arch_perfmon. */
static const char *cpu_type(void)
{
	switch (family_6_model()) {
	case CORE_DUO_MODEL:
		return "i386/core";
	case 0x0f:
	case 0x16:
	case 0x17:
	case 0x1d:
		return "i386/core_2";
	case 0x1a:
	case 0x1e:
	case 0x2e:
		return "i386/core_i7";
	case 0x1c:
		return "i386/atom";
	default:
		return "i386/arch_perfmon";
	}
}

const char *op_intel_identify(void)
{
	union cpuid10_eax eax;
	union cpuid10_edx edx;

	if (!boot_cpu_has(X86_FEATURE_ARCH_PERFMON))
		return NULL;
	eax.full = cpuid_eax(PERFMON_LEAF);
	edx.full = cpuid_edx(PERFMON_LEAF);
	if (eax.split.bit_width < 32 || eax.split.bit_width > 64)
		return NULL;

	op_x86_pmu = (struct op_x86_pmu){
		.nr_general = min_t(unsigned int, eax.split.num_counters, X86_MAX_GENERAL),
		.general_mask = GENMASK_ULL(eax.split.bit_width - 1, 0),
		.first_select = MSR_ARCH_PERFMON_EVENTSEL0,
		.first_counter = MSR_ARCH_PERFMON_PERFCTR0,
		.stride = 1,
		.masks_on_delivery = true,
		.counters_for = intel_counters_for,
		.counts_here = intel_counts_here,
		.generic_config = intel_generic_config,
	};
	if (eax.split.version_id >= 2) {
		op_x86_pmu.global_control = MSR_CORE_PERF_GLOBAL_CTRL;
		op_x86_pmu.global_status = MSR_CORE_PERF_GLOBAL_STATUS;
		op_x86_pmu.global_clear = MSR_CORE_PERF_GLOBAL_OVF_CTRL;
		op_x86_pmu.needs_dummy_events = is_nehalem() && op_x86_pmu.nr_general >= 4;
	}
	if (eax.split.version_id >= 2 && edx.split.bit_width_fixed >= 32 &&
	    edx.split.bit_width_fixed <= 64) {
		op_x86_pmu.nr_fixed = min_t(unsigned int, edx.split.num_counters_fixed,
					    X86_MAX_FIXED);
		op_x86_pmu.fixed_mask = GENMASK_ULL(edx.split.bit_width_fixed - 1, 0);
	}
	if (boot_cpu_has(X86_FEATURE_HYBRID_CPU))
		op_x86_pmu.unsafe = "this CPU has cores of several kinds";
	else if (eax.split.version_id >= FIRST_ALIASED_VERSION)
		op_x86_pmu.unsafe = "from perfmon version 6 on, nothing keeps perf off the counters";
	return cpu_type();
}
