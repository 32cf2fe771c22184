/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The ARM cores whose counters the module can program. A new core needs a row in both
 * tables here, and its events in events.c. If its registers are new too, a file of its own
 * fills a struct op_arm_pmu, which is declared here.
 */
#ifndef OPROFILE_ARM_CORES_H
#define OPROFILE_ARM_CORES_H

#include <linux/mod_devicetable.h>
#include <asm/cputype.h>

#include "arch/arm/pmu.h"

#define ARM_CPU_PART_ARM1136	0x4100b360
#define ARM_CPU_PART_ARM1176	0x4100b760

extern const struct op_arm_pmu op_armv6_pmu, op_armv7_pmu;

struct op_arm_core {
	unsigned int part;
	const char *cpu_type;
	const struct op_arm_pmu *pmu;
	unsigned int last_code;		/* the highest event code in its manual; 0 if unknown */
};

static const struct op_arm_core op_arm_cores[] __maybe_unused = {
	{ ARM_CPU_PART_ARM1136, "arm/armv6", &op_armv6_pmu },
	{ ARM_CPU_PART_ARM1176, "arm/armv6", &op_armv6_pmu },
	{ ARM_CPU_PART_CORTEX_A5, "arm/armv7-ca5", &op_armv7_pmu },
	{ ARM_CPU_PART_CORTEX_A7, "arm/armv7-ca7", &op_armv7_pmu, 0xca },
	{ ARM_CPU_PART_CORTEX_A8, "arm/armv7", &op_armv7_pmu },
	{ ARM_CPU_PART_CORTEX_A9, "arm/armv7-ca9", &op_armv7_pmu, 0xa5 },
	{ ARM_CPU_PART_CORTEX_A12, "arm/armv7-ca17", &op_armv7_pmu },
	{ ARM_CPU_PART_CORTEX_A15, "arm/armv7-ca15", &op_armv7_pmu, 0x7e },
	{ ARM_CPU_PART_CORTEX_A17, "arm/armv7-ca17", &op_armv7_pmu },
};

/* The PMU nodes of the device tree that the module binds to. */
static const struct of_device_id op_arm_pmu_ids[] __maybe_unused = {
	{ .compatible = "arm,arm1136-pmu" },
	{ .compatible = "arm,arm1176-pmu" },
	{ .compatible = "arm,cortex-a5-pmu" },
	{ .compatible = "arm,cortex-a7-pmu" },
	{ .compatible = "arm,cortex-a8-pmu" },
	{ .compatible = "arm,cortex-a9-pmu" },
	{ .compatible = "arm,cortex-a12-pmu" },
	{ .compatible = "arm,cortex-a15-pmu" },
	{ .compatible = "arm,cortex-a17-pmu" },
	{ }
};

#endif /* OPROFILE_ARM_CORES_H */
