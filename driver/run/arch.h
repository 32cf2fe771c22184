/* SPDX-License-Identifier: GPL-2.0 */
/* What each architecture provides, so that driver/ needs no conditionals. */
#ifndef OPROFILE_ARCH_H
#define OPROFILE_ARCH_H

#include "driver/run/backend.h"

struct op_chain;
struct pt_regs;

struct op_arch {
	/* Set by op_cpu_info_init(), from the rest. */
	const struct op_cpu_desc *cpu;
	unsigned int nr_slots;

	const struct op_cpu_desc *cpus;	/* the architecture's table */
	const char *cpu_type;
	const char *generic_cpu_type;	/* for counters that only perf knows */
	const struct op_backend *native;
	unsigned int nr_counters, min_slots;

	unsigned int cycles_code, max_code, max_unit_mask;
	unsigned long extra_mask;

	unsigned long text_start, text_end;	/* bounds of the kernel's image */

	/* Code that every process has, without a mapping. */
	const char *gate_name;
	unsigned long gate_start;

	u64 user_regs;			/* the mask for PERF_SAMPLE_REGS_USER */
};

extern struct op_arch op_arch;

int op_arch_init(void);
void op_arch_exit(void);

/* As PERF_TYPE_RAW takes it. */
u64 op_arch_raw_config(const struct op_event *event);
/* False where this core lacks the event, or means another by its code. */
bool op_arch_counts_here(const struct op_event *event);
unsigned long op_arch_first_argument(struct pt_regs *regs);
/* As kallsyms lists it. */
unsigned long op_arch_function_address(void (*function)(void));

/* Interrupt or NMI context. Returns whether it reached the end. */
bool op_arch_walk_kernel(struct op_chain *chain, struct pt_regs *regs);
/* With page faults off. Returns its last frame's offset in the stack, or an OP_WALK_*. */
unsigned long op_arch_walk_user(struct op_chain *chain, struct pt_regs *regs,
				unsigned long stack_size);
/* The OP_MISC_* bits that describe these user registers. */
u16 op_arch_user_state(struct pt_regs *regs);
/* Stores the ABI word and the registers in user_regs. Returns their end. */
u64 *op_arch_store_user_regs(u64 *to, struct pt_regs *regs);
/* The thread pointer, or 0. */
unsigned long op_arch_thread_pointer(struct pt_regs *regs);
/* Never faults pages in. Returns the number of bytes that it could not copy. */
unsigned long op_arch_copy_from_user(void *to, unsigned long from, unsigned long size);

#endif /* OPROFILE_ARCH_H */
