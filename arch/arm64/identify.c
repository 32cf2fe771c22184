// SPDX-License-Identifier: GPL-2.0
/*
 * Identifies 64-bit ARM cores and their events, and implements most of driver/run/arch.h.
 * The native back end, its registers and its interrupt are those of arch/arm.
 */
#include <linux/cpu.h>
#include <linux/sched/task.h>
#include <linux/uaccess.h>
#include <asm/cputype.h>
#include <asm/perf_regs.h>

#include "arch/arm/armv7_registers.h"
#include "driver/run/arch.h"

/* The version in ID_AA64DFR0_EL1. Both 0 and PMU_NOT_STANDARD mean that there is no PMUv3. */
#define PMU_VERSION(dfr0)	(((dfr0) >> 8) & 0xf)
#define PMU_V3P1		4
#define PMU_NOT_STANDARD	0xf

/*
 * Event codes come in three kinds. PMCEID lists which common ones a core has, in two ranges
 * of 64 codes. Recommended ones have the same meaning on every core that has them. All
 * others are a core's own.
 */
#define NR_COMMON		64
#define SECOND_COMMON		0x4000
#define FIRST_RECOMMENDED	0x40
#define FIRST_OWN		0xc0
/* This common event only joins two counters into one, and counts nothing by itself. */
#define CHAIN_EVENT		0x1e

#define ANY_CODE		0xffff

struct op_arch op_arch;

struct core {
	u32 model;
	const char *cpu_type;
	u64 recommended[2];	/* a bit for each one that it has, from FIRST_RECOMMENDED up */
	u16 last_own;		/* its highest own code */
};

#define ARM_CORE(part)	MIDR_CPU_MODEL(ARM_CPU_IMP_ARM, part)

/* The recommended events are those of perf's lists, in tools/perf/pmu-events/arch/arm64. */
static const struct core cores[] = {
	{ ARM_CORE(0xd03), "arm/armv8-ca53", { 0x0400000300000000, 0xc0 }, 0xe8 },
	{ ARM_CORE(0xd05), "arm/armv8-ca55", { 0x07ff00c3000f003f, 0x5000000c0 }, ANY_CODE },
	{ ARM_CORE(0xd07), "arm/armv8-ca57", { 0x77ff77ff01cf31cf, 0x3fdde }, 0 },
	{ ARM_CORE(0xd08), "arm/armv8-ca72", { 0x77ff77ff01cf31cf, 0x3fdde }, 0 },
	{ ARM_CORE(0xd0b), "arm/armv8-ca76", { 0x77fff7c3f1cff1ff, 0x10003fdde }, ANY_CODE },
};

static const struct core generic_core = { 0, "arm/armv8-generic", { ~0ULL, ~0ULL }, ANY_CODE };

/* The model of the core that cpu_type describes. Other kinds of core may be present. */
static u32 named_model;

static u32 this_model(void)
{
	return read_cpuid_id() & MIDR_CPU_MODEL_MASK;
}

/* Returns 0 if there is no PMUv3, or if a hypervisor hides it. */
static unsigned int pmu_version(void)
{
	unsigned int version = PMU_VERSION(read_sysreg(id_aa64dfr0_el1));

	return version == PMU_NOT_STANDARD ? 0 : version;
}

bool op_arm_has_mode_filter(void)
{
	return true;
}

bool op_arm_any_counter_counts_cycles(void)
{
	return true;
}

static const struct core *this_core(void)
{
	const struct core *core;

	for (core = cores; core < cores + ARRAY_SIZE(cores); core++)
		if (core->model == this_model())
			return core;
	return &generic_core;
}

/* Runs on each CPU in turn. The kind of core with the most counters gives the cpu_type. */
static void survey_this_cpu(void *unused)
{
	unsigned int counters = pmu_version() ? 1 + op_armv7_pmu.nr_event_counters() : 0;

	if (pmu_version() >= PMU_V3P1)
		op_arch.max_code = ANY_CODE;
	if (counters <= op_arch.nr_counters)
		return;
	named_model = this_model();
	op_arm_pmu = &op_armv7_pmu;
	op_arch.nr_counters = counters;
	op_arch.cpu_type = this_core()->cpu_type;
	op_arch.native = &op_arm_backend;
}

/* Each PMCEID register has 32 codes of the first range, and above them 32 of the second. */
static bool has_common_event(unsigned int code)
{
	u64 listed = code & 32 ? read_pmu64(PMCEID1) : read_pmu64(PMCEID0);

	return code != CHAIN_EVENT && listed & BIT_ULL(code % 32 + (code & SECOND_COMMON ? 32 : 0));
}

bool op_arch_counts_here(const struct op_event *event)
{
	unsigned int code = event->code, index = code - FIRST_RECOMMENDED;

	if (!pmu_version() || code == ARM_CYCLES_CODE)
		return true;
	if ((code & ~SECOND_COMMON) < NR_COMMON)
		return has_common_event(code);
	if (code < FIRST_OWN)
		return this_core()->recommended[index / 64] & BIT_ULL(index % 64);
	return this_model() == named_model && code <= this_core()->last_own;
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
	return regs->regs[0];
}

unsigned long op_arch_function_address(void (*function)(void))
{
	return (unsigned long)function;
}

/* Runs in the overflow interrupt. The mask removes a signature of pointer authentication. */
static u64 *store_link(u64 *to, struct pt_regs *regs)
{
	if (!regs || compat_user_mode(regs)) {
		*to++ = PERF_SAMPLE_REGS_ABI_NONE;
		return to;
	}
	*to++ = PERF_SAMPLE_REGS_ABI_64;
	*to++ = regs->regs[PERF_REG_ARM64_LR] & (TASK_SIZE_64 - 1);
	return to;
}

/*
 * The kernel lies at a random place among its modules, and does not export its bounds. Like
 * every area of vmalloc space it has an unmapped page before it, so search for that.
 */
static unsigned long find_text_start(void)
{
	const char *page = (const char *)((unsigned long)schedule & PAGE_MASK);
	char byte;

	while (!copy_from_kernel_nofault(&byte, page - PAGE_SIZE, sizeof(byte)))
		page -= PAGE_SIZE;
	return (unsigned long)page;
}

int op_arch_init(void)
{
	int cpu;

	op_arch = (struct op_arch){
		.cpus = op_arm_cpus,
		.generic_cpu_type = "arm/generic",
		.min_slots = op_armv7_pmu.min_slots,
		.cycles_code = ARM_CYCLES_CODE,
		.max_code = 0x3ff,
		.probe_code = ARMV7_CYCLES_EVENT,
		.text_start = find_text_start(),
		/* The kernel's data follows all of its code. */
		.text_end = (unsigned long)&init_task & PAGE_MASK,
		.user_regs = GENMASK_ULL(PERF_REG_ARM64_PC, 0),
		.link_register = BIT_ULL(PERF_REG_ARM64_LR),
		.store_link = store_link,
	};
	cpus_read_lock();
	for_each_online_cpu(cpu)
		smp_call_function_single(cpu, survey_this_cpu, NULL, true);
	cpus_read_unlock();
	return op_arm_irq_init();
}

void op_arch_exit(void)
{
	op_arm_irq_exit();
}
