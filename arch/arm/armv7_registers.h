/* SPDX-License-Identifier: GPL-2.0 */
/*
 * How armv7.c reaches its registers. ARMv8's PMUv3 has the same ones, with the same bits.
 * 32-bit code finds them in coprocessor 15, and 64-bit code among the system registers.
 */
#ifndef OPROFILE_ARMV7_REGISTERS_H
#define OPROFILE_ARMV7_REGISTERS_H

#include <asm/virt.h>

#include "arch/arm/pmu.h"

#ifdef CONFIG_ARM64

#define PMCR		"PMCR_EL0"
#define PMCNTENSET	"PMCNTENSET_EL0"
#define PMCNTENCLR	"PMCNTENCLR_EL0"
#define PMOVSR		"PMOVSCLR_EL0"
#define PMSELR		"PMSELR_EL0"
#define PMCEID0		"PMCEID0_EL0"
#define PMCEID1		"PMCEID1_EL0"
#define PMCCNTR		"PMCCNTR_EL0"
#define PMXEVTYPER	"PMXEVTYPER_EL0"
#define PMXEVCNTR	"PMXEVCNTR_EL0"
#define PMINTENSET	"PMINTENSET_EL1"
#define PMINTENCLR	"PMINTENCLR_EL1"

#define read_pmu64(reg) ({							\
	u64 __value;								\
										\
	asm volatile("mrs %0, " reg : "=r" (__value));				\
	trace_pmu_read(reg, -1, __value, _THIS_IP_);				\
	__value;								\
})

#define write_pmu(reg, value) do {						\
	u64 __value = (value);							\
										\
	asm volatile("msr " reg ", %0" : : "r" (__value));			\
	trace_pmu_write(reg, -1, __value, _THIS_IP_);				\
} while (0)

/* Counters may have 64 bits. The module uses only the lower half. */
#define read_pmu(reg)		((u32)read_pmu64(reg))

/*
 * PMCR.LC makes the cycle counter overflow at bit 64. A core without 32-bit support cannot
 * clear it, so it is always set, and the counter's upper half is loaded with ones.
 */
#define PMCR_ALWAYS		BIT(6)
#define CYCLES_UPPER_HALF	GENMASK_ULL(63, 32)

/* With the virtualization host extensions the kernel runs at EL2, which must be asked for. */
#define TYPE_KERNEL		(is_kernel_in_hyp_mode() ? BIT(27) : 0)

/* A 64-bit kernel never runs in the Secure state. */
static inline void permit_secure_counting(void)
{
}

#else

#define PMCR		"c9, c12, 0"
#define PMCNTENSET	"c9, c12, 1"
#define PMCNTENCLR	"c9, c12, 2"
#define PMOVSR		"c9, c12, 3"
#define PMSELR		"c9, c12, 5"
#define PMCEID0		"c9, c12, 6"
#define PMCEID1		"c9, c12, 7"
#define PMCCNTR		"c9, c13, 0"
#define PMXEVTYPER	"c9, c13, 1"
#define PMXEVCNTR	"c9, c13, 2"
#define PMINTENSET	"c9, c14, 1"
#define PMINTENCLR	"c9, c14, 2"
#define SDER		"c1, c1, 1"

#define read_pmu(reg)		cp15_read(#reg, -1, reg)
#define write_pmu(reg, value)	cp15_write(#reg, -1, reg, value)

#define PMCR_ALWAYS		0
#define CYCLES_UPPER_HALF	0
#define TYPE_KERNEL		0
#define SDER_COUNT_IN_USER	BIT(1)

static inline void permit_secure_counting(void)
{
	write_pmu(SDER, read_pmu(SDER) | SDER_COUNT_IN_USER);
}

#endif

#endif /* OPROFILE_ARMV7_REGISTERS_H */
