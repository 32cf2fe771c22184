// SPDX-License-Identifier: GPL-2.0
/* Runs first in each NMI, and does what other software does on some real machines. */
#include <linux/module.h>
#include <asm/apic.h>
#include <asm/msr.h>
#include <asm/nmi.h>

static bool clear_status;	/* as perf's handler does while Intel PT is in use */
module_param(clear_status, bool, 0444);
static bool mask_lvt;		/* as some KVM hosts do, even to an AMD guest */
module_param(mask_lvt, bool, 0444);
static unsigned int nmis;
module_param(nmis, uint, 0444);

static int meddle(unsigned int type, struct pt_regs *regs)
{
	u64 status;

	nmis++;
	if (clear_status) {
		rdmsrl(MSR_CORE_PERF_GLOBAL_STATUS, status);
		wrmsrl(MSR_CORE_PERF_GLOBAL_OVF_CTRL, status);
	}
	if (mask_lvt)
		apic->write(APIC_LVTPC, APIC_DM_NMI | APIC_LVT_MASKED);
	return NMI_DONE;
}

static int __init meddler_init(void)
{
	return register_nmi_handler(NMI_LOCAL, meddle, NMI_FLAG_FIRST, KBUILD_MODNAME);
}
module_init(meddler_init);

static void __exit meddler_exit(void)
{
	unregister_nmi_handler(NMI_LOCAL, KBUILD_MODNAME);
}
module_exit(meddler_exit);

MODULE_DESCRIPTION("Disturbs the NMIs of oprofile");
MODULE_LICENSE("GPL");
