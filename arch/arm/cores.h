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

#define ARMV7_INSTRUCTIONS_EVENT	0x08
#define ARMV7_CYCLES_EVENT		0x11

/* The common events, which are those below 0x40, that a core's manual leaves out. */
#define A5_LACKS	GENMASK(0x1d, 0x16)
#define A9_LACKS	(BIT(0x08) | BIT(0x0e) | GENMASK(0x1d, 0x13))

extern const struct op_arm_pmu op_armv6_pmu, op_armv7_pmu;

/* Reads PMCEID0 and PMCEID1, which have a bit for each common event that this core has. */
u64 op_armv7_common_events(void);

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
	/* These have ARMv7's registers and common events, and count as generic cores. */
	{ .compatible = "arm,armv8-pmuv3" },
	{ .compatible = "arm,cortex-a35-pmu" },
	{ .compatible = "arm,cortex-a53-pmu" },
	{ .compatible = "arm,cortex-a55-pmu" },
	{ .compatible = "arm,cortex-a57-pmu" },
	{ .compatible = "arm,cortex-a72-pmu" },
	{ .compatible = "arm,cortex-a73-pmu" },
	{ .compatible = "qcom,krait-pmu" },
	{ .compatible = "qcom,scorpion-pmu" },
	{ .compatible = "qcom,scorpion-mp-pmu" },
	{ }
};

#endif /* OPROFILE_ARM_CORES_H */
