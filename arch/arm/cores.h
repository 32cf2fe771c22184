/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The cores whose counters a 32-bit module can program. A new core needs a row here, its
 * device-tree name in pmu_nodes.h, and its events in events.c. If its registers are new
 * too, a file of its own fills a struct op_arm_pmu.
 */
#ifndef OPROFILE_ARM_CORES_H
#define OPROFILE_ARM_CORES_H

#include <asm/cputype.h>

#include "arch/arm/pmu.h"

#define ARM_CPU_PART_ARM1136	0x4100b360
#define ARM_CPU_PART_ARM1176	0x4100b760

/* The common events, which are those below 0x40, that a core's manual leaves out. */
#define A5_LACKS	GENMASK(0x1d, 0x16)
#define A9_LACKS	(BIT(0x08) | BIT(0x0e) | GENMASK(0x1d, 0x13))

struct op_arm_core {
	unsigned int part;
	const char *cpu_type;
	const struct op_arm_pmu *pmu;
	unsigned int last_code;		/* the highest event code in its manual; 0 if unknown */
	u32 lacking;			/* a bit for each code up to 0x1d that it does not count */
};

static const struct op_arm_core op_arm_cores[] __maybe_unused = {
	{ ARM_CPU_PART_ARM1136, "arm/armv6", &op_armv6_pmu },
	{ ARM_CPU_PART_ARM1176, "arm/armv6", &op_armv6_pmu },
	{ ARM_CPU_PART_CORTEX_A5, "arm/armv7-ca5", &op_armv7_pmu, 0, A5_LACKS },
	{ ARM_CPU_PART_CORTEX_A7, "arm/armv7-ca7", &op_armv7_pmu, 0xca },
	{ ARM_CPU_PART_CORTEX_A8, "arm/armv7", &op_armv7_pmu },
	{ ARM_CPU_PART_CORTEX_A9, "arm/armv7-ca9", &op_armv7_pmu, 0xa5, A9_LACKS },
	{ ARM_CPU_PART_CORTEX_A12, "arm/armv7-ca17", &op_armv7_pmu },
	{ ARM_CPU_PART_CORTEX_A15, "arm/armv7-ca15", &op_armv7_pmu, 0x7e },
	{ ARM_CPU_PART_CORTEX_A17, "arm/armv7-ca17", &op_armv7_pmu },
};

#endif /* OPROFILE_ARM_CORES_H */
