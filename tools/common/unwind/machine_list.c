// SPDX-License-Identifier: GPL-2.0
/* The machines that can be unwound, and how to choose among them. */
#include <stddef.h>

#include "tools/common/unwind/machine.h"

/* The device tools define OP_OWN_MACHINES: they unwind only what their own kernel can run. */
static const struct op_machine *const machines[] = {
#if !defined(OP_OWN_MACHINES) || defined(__arm__) || defined(__aarch64__)
	&op_arm,
#endif
#if !defined(OP_OWN_MACHINES) || defined(__aarch64__)
	&op_arm64,
#endif
#if !defined(OP_OWN_MACHINES) || defined(__i386__) || defined(__x86_64__)
	&op_i386, &op_x86_64,
#endif
	NULL
};

const struct op_machine *op_machine_of_elf(unsigned int elf_machine, bool is_64_bit)
{
	for (size_t i = 0; machines[i]; i++) {
		if (machines[i]->elf_machine == elf_machine &&
		    (machines[i]->word == 8) == is_64_bit)
			return machines[i];
	}
	return NULL;
}

const struct op_machine *op_machine_of_task(const char *uname, bool is_64_bit)
{
	for (size_t i = 0; machines[i]; i++) {
		if (machines[i]->matches(uname, is_64_bit))
			return machines[i];
	}
	return NULL;
}
