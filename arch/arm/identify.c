// SPDX-License-Identifier: GPL-2.0
/* Identifies the ARM cores and their counters, and implements most of driver/run/arch.h. */
#include <linux/cpu.h>
#include <linux/mm.h>
#include <asm/cputype.h>

#include "arch/arm/cores.h"
#include "driver/run/arch.h"

/* The PMU version in ID_DFR0.PerfMon. Some cores with version 1 report 0; 0xf means no PMU. */
#define PERFMON_VERSION(dfr0)	(((dfr0) >> 24) & 0xf)
#define PERFMON_ARMV8		3
#define PERFMON_NONE		0xf

#define LAST_V7_COMMON_CODE		0x1d
/* From here up, each kind of core gives the codes its own meanings. */
#define FIRST_CORE_SPECIFIC_CODE	0x40

#define VECTORS_PAGE		0xffff0000UL

struct op_arch op_arch;

static const struct op_arm_core generic_core = { 0, "arm/armv7-generic", &op_armv7_pmu };

/* The part number of the core that cpu_type describes. Other kinds of core may be present. */
static unsigned int named_part;

static unsigned int perfmon_version(void)
{
	unsigned int version;

	/* ID_DFR0 exists only if MIDR's architecture field is 0xf, the revised CPUID scheme. */
	if ((read_cpuid_id() & 0x000f0000) != 0x000f0000)
		return 0;
	version = PERFMON_VERSION(read_cpuid_ext(CPUID_EXT_DFR0));
	return version == PERFMON_NONE ? 0 : version;
}

bool op_arm_has_mode_filter(void)
{
	return op_arm_pmu == &op_armv7_pmu && perfmon_version() >= 2;
}

bool op_arm_any_counter_counts_cycles(void)
{
	return named_part != ARM_CPU_PART_CORTEX_A8;
}

static const struct op_arm_core *this_core(void)
{
	const struct op_arm_core *core;

	for (core = op_arm_cores; core < op_arm_cores + ARRAY_SIZE(op_arm_cores); core++)
		if (core->part == read_cpuid_part())
			return core;
	return perfmon_version() ? &generic_core : NULL;
}

/* Runs on each CPU in turn. The kind of core with the most counters gives the cpu_type. */
static void survey_this_cpu(void *unused)
{
	const struct op_arm_core *core = this_core();
	unsigned int counters = core ? 1 + core->pmu->nr_event_counters() : 0;

	if (counters <= op_arch.nr_counters)
		return;
	named_part = read_cpuid_part();
	op_arm_pmu = core->pmu;
	op_arch.nr_counters = counters;
	op_arch.cpu_type = core->cpu_type;
	op_arch.native = &op_arm_backend;
}

static bool has_common_event(const struct op_arm_core *core, unsigned int code)
{
	if (core->pmu != &op_armv7_pmu)
		return true;
	if (core != &generic_core)
		return code <= LAST_V7_COMMON_CODE && !(core->lacking & BIT(code));
	/* Version 2 has PMCEID too, but under QEMU's ARMv7 CPUs reading it would oops. */
	return perfmon_version() < PERFMON_ARMV8 || op_armv7_common_events() & BIT_ULL(code);
}

bool op_arch_counts_here(const struct op_event *event)
{
	const struct op_arm_core *core = this_core();

	if (!core || event->code == ARM_CYCLES_CODE)
		return true;
	if (event->code < FIRST_CORE_SPECIFIC_CODE)
		return has_common_event(core, event->code);
	return read_cpuid_part() == named_part &&
	       (!core->last_code || event->code <= core->last_code);
}

u64 op_arch_raw_config(const struct op_event *event)
{
	return event->code;
}

int op_arch_generic_config(const struct op_event *event)
{
	return -1;
}

unsigned long op_arch_first_argument(struct pt_regs *regs)
{
	return regs->ARM_r0;
}

/* Pointers to Thumb code have their lowest bit set. */
unsigned long op_arch_function_address(void (*function)(void))
{
	return (unsigned long)function & ~1UL;
}

int op_arch_init(void)
{
	int cpu;

	op_arch = (struct op_arch){
		.cpus = op_arm_cpus,
		.generic_cpu_type = "arm/generic",
		.cycles_code = ARM_CYCLES_CODE,
		.max_code = 0xff,
		.text_start = PAGE_OFFSET,
		.text_end = (unsigned long)high_memory,
		.gate_name = IS_ENABLED(CONFIG_KUSER_HELPERS) ? "[vectors]" : NULL,
		.gate_start = VECTORS_PAGE,
		.user_regs = GENMASK(15, 0),
	};
	cpus_read_lock();
	for_each_online_cpu(cpu)
		smp_call_function_single(cpu, survey_this_cpu, NULL, true);
	cpus_read_unlock();
	op_arch.min_slots = (op_arm_pmu ?: generic_core.pmu)->min_slots;
	if (op_arm_pmu == &op_armv7_pmu) {
		if (op_arm_any_counter_counts_cycles())
			op_arch.other_cycles_code = ARMV7_CYCLES_EVENT;
		/* Unless non-invasive debug is permitted, only ARMv7's cycle counter counts. */
		op_arch.probe_code = op_arch.other_cycles_code ?: ARMV7_INSTRUCTIONS_EVENT;
	}
	return op_arm_irq_init();
}

void op_arch_exit(void)
{
	op_arm_irq_exit();
}
