// SPDX-License-Identifier: GPL-2.0
/* Identifies the x86 CPU and its counters, and implements most of driver/run/arch.h. */
#include <linux/mm.h>
#include <asm/perf_event.h>

#include "arch/x86/vendors.h"
#include "driver/backend/backends.h"
#include "driver/run/arch.h"

struct op_arch op_arch;
struct op_x86_pmu op_x86_pmu;

bool op_arch_counts_here(const struct op_event *event)
{
	return !op_arch.native || op_x86_pmu.counts_here(event);
}

u64 op_arch_raw_config(const struct op_event *event)
{
	unsigned int code = event->code;

	/* Legacy OProfile tools write Intel's code for cycles on AMD CPUs too. */
	if (code == X86_CYCLES_CODE && op_x86_is_amd())
		code = AMD_CYCLES_CODE;
	return (code & 0xff) | (u64)(code >> 8) << 32 | event->unit_mask << 8 | event->extra;
}

int op_arch_generic_config(const struct op_event *event)
{
	return op_x86_pmu.generic_config ? op_x86_pmu.generic_config(event) : -1;
}

unsigned long op_arch_first_argument(struct pt_regs *regs)
{
	return regs_get_kernel_argument(regs, 0);
}

unsigned long op_arch_function_address(void (*function)(void))
{
	return (unsigned long)function;
}

/*
 * CPUID advertises AMD's counters even under a hypervisor that provides none. The kernel
 * has tested them at boot, so ask perf first whether there are any.
 */
static int find_counters(void)
{
	int found = op_perf_has_counters();

	if (found <= 0)
		return found;
	op_arch.cpu_type = op_x86_identify();
	if (!op_arch.cpu_type)
		return 0;
	if (!boot_cpu_has(X86_FEATURE_APIC) || boot_cpu_has(X86_FEATURE_XENPV))
		op_x86_pmu.unsafe = "there is no local APIC to deliver the interrupt";
	op_arch.nr_counters = op_x86_pmu.nr_general + op_x86_pmu.nr_fixed;
	op_arch.native = &op_x86_backend;
	return 0;
}

int op_arch_init(void)
{
	op_arch = (struct op_arch){
		.cpus = op_x86_cpus,
		.generic_cpu_type = "x86-64/generic",
		.min_slots = 2,
		.cycles_code = X86_CYCLES_CODE,
		.max_code = 0xff,
		.max_unit_mask = 0xff,
		.extra_mask = ARCH_PERFMON_EVENTSEL_EDGE | ARCH_PERFMON_EVENTSEL_INV |
			      ARCH_PERFMON_EVENTSEL_CMASK,
#ifdef CONFIG_X86_64
		.text_start = __START_KERNEL_map,
		.text_end = MODULES_VADDR,
		.user_regs = GENMASK_ULL(8, 0) | GENMASK_ULL(23, 16),
#else
		.text_start = PAGE_OFFSET,
		.text_end = (unsigned long)high_memory,
		.user_regs = GENMASK_ULL(8, 0),
#endif
	};
	return find_counters();
}

void op_arch_exit(void)
{
}
