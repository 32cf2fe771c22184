/* SPDX-License-Identifier: GPL-2.0 */
/* The PMU nodes of the device tree that the module binds to. */
#ifndef OPROFILE_ARM_PMU_NODES_H
#define OPROFILE_ARM_PMU_NODES_H

#include <linux/of.h>

static const struct of_device_id op_arm_pmu_ids[] = {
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

#endif /* OPROFILE_ARM_PMU_NODES_H */
