/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The cores whose counters the module can program. A new core needs its device-tree name and a
 * row here, and its events in events.c. The rows for a 64-bit kernel are in arch/arm64/identify.c.
 * If a core's registers are new too, a file of its own fills a struct op_arm_pmu.
 */
#ifndef OPROFILE_ARM_CORES_H
#define OPROFILE_ARM_CORES_H

#include <linux/of.h>
#include <asm/cputype.h>

#include "arch/arm/pmu.h"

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
	{ .compatible = "qcom,krait-pmu" },
	{ .compatible = "qcom,scorpion-pmu" },
	{ .compatible = "qcom,scorpion-mp-pmu" },
	/* These have ARMv8's PMUv3, under a kernel of either width. */
	{ .compatible = "arm,armv8-pmuv3" },
	{ .compatible = "arm,cortex-a34-pmu" },
	{ .compatible = "arm,cortex-a35-pmu" },
	{ .compatible = "arm,cortex-a53-pmu" },
	{ .compatible = "arm,cortex-a55-pmu" },
	{ .compatible = "arm,cortex-a57-pmu" },
	{ .compatible = "arm,cortex-a65-pmu" },
	{ .compatible = "arm,cortex-a72-pmu" },
	{ .compatible = "arm,cortex-a73-pmu" },
	{ .compatible = "arm,cortex-a75-pmu" },
	{ .compatible = "arm,cortex-a76-pmu" },
	{ .compatible = "arm,cortex-a77-pmu" },
	{ .compatible = "arm,cortex-a78-pmu" },
	{ .compatible = "arm,cortex-a510-pmu" },
	{ .compatible = "arm,cortex-a520-pmu" },
	{ .compatible = "arm,cortex-a710-pmu" },
	{ .compatible = "arm,cortex-a715-pmu" },
	{ .compatible = "arm,cortex-a720-pmu" },
	{ .compatible = "arm,cortex-a725-pmu" },
	{ .compatible = "arm,cortex-x1-pmu" },
	{ .compatible = "arm,cortex-x2-pmu" },
	{ .compatible = "arm,cortex-x3-pmu" },
	{ .compatible = "arm,cortex-x4-pmu" },
	{ .compatible = "arm,cortex-x925-pmu" },
	{ .compatible = "arm,neoverse-e1-pmu" },
	{ .compatible = "arm,neoverse-n1-pmu" },
	{ .compatible = "arm,neoverse-n2-pmu" },
	{ .compatible = "arm,neoverse-n3-pmu" },
	{ .compatible = "arm,neoverse-v1-pmu" },
	{ .compatible = "arm,neoverse-v2-pmu" },
	{ .compatible = "arm,neoverse-v3-pmu" },
	{ .compatible = "brcm,vulcan-pmu" },
	{ .compatible = "cavium,thunder-pmu" },
	{ .compatible = "nvidia,carmel-pmu" },
	{ .compatible = "nvidia,denver-pmu" },
	{ }
};

#ifdef CONFIG_ARM

extern const struct op_arm_pmu op_armv6_pmu;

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

#endif /* CONFIG_ARM */
#endif /* OPROFILE_ARM_CORES_H */
