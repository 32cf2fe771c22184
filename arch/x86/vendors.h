/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The x86 vendors whose counters the module can program. A new vendor needs a file like
 * amd.c, its function declared and called here, and its events in events.c.
 */
#ifndef OPROFILE_X86_VENDORS_H
#define OPROFILE_X86_VENDORS_H

#include <asm/processor.h>

#include "arch/x86/pmu.h"

/* Each fills op_x86_pmu and returns the cpu_type, or NULL for counters that it does not know. */
const char *op_intel_identify(void);
const char *op_amd_identify(void);

static inline bool op_x86_is_amd(void)
{
	return boot_cpu_data.x86_vendor == X86_VENDOR_AMD ||
	       boot_cpu_data.x86_vendor == X86_VENDOR_HYGON;
}

static inline const char *op_x86_identify(void)
{
	if (boot_cpu_data.x86_vendor == X86_VENDOR_INTEL)
		return op_intel_identify();
	return op_x86_is_amd() ? op_amd_identify() : NULL;
}

#endif /* OPROFILE_X86_VENDORS_H */
