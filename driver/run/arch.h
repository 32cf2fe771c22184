/* SPDX-License-Identifier: GPL-2.0 */
/* The interface that each architecture implements, so that driver/ needs no conditionals. */
#ifndef OPROFILE_ARCH_H
#define OPROFILE_ARCH_H

#include "driver/run/backend.h"

struct op_chain;
struct op_rule_walk;
struct pt_regs;

struct op_arch {
	/* op_cpu_info_init() derives these two from the other fields, which op_arch_init() sets. */
	const struct op_cpu_desc *cpu;
	unsigned int nr_slots;

	const struct op_cpu_desc *cpus;	/* all CPUs of the architecture, with their events */
	const char *cpu_type;
	const char *generic_cpu_type;	/* the cpu_type of a PMU that only perf knows */
	const struct op_backend *native;
	unsigned int nr_counters, min_slots;

	unsigned int cycles_code, max_code, max_unit_mask;
	unsigned long extra_mask;
	/*
	 * Set where the event counters can be disabled while the cycle counter works: the
	 * code of a frequent event that needs an event counter. Otherwise 0.
	 */
	unsigned int probe_code;
	/*
	 * Set where the kernel's driver counts cycles only on the cycle counter: the code with
	 * which an event counter counts them too. Otherwise 0.
	 */
	unsigned int other_cycles_code;

	unsigned long text_start, text_end;	/* bounds of the kernel's image */

	/*
	 * The gate page: code that every process can run, but that has no VMA. NULL if
	 * there is none.
	 */
	const char *gate_name;
	unsigned long gate_start;

	u64 user_regs;			/* the mask for PERF_SAMPLE_REGS_USER */
	/*
	 * Set where leaf functions usually have no frame: the link register's bit in that mask.
	 * A frame-pointer sample then has a REGS_USER with it, so that readers can find the
	 * leaf's caller. store_link() returns that field's end; its @regs may be NULL.
	 */
	u64 link_register;
	u64 *(*store_link)(u64 *to, struct pt_regs *regs);
};

extern struct op_arch op_arch;

int op_arch_init(void);
void op_arch_exit(void);

/* Encodes the event as the config of a PERF_TYPE_RAW attr. */
u64 op_arch_raw_config(const struct op_event *event);
/* The PERF_COUNT_HW_* number that means the event on every kind of core, or -1. */
int op_arch_generic_config(const struct op_event *event);
/* False if the calling CPU lacks the event, or uses its code for a different one. */
bool op_arch_counts_here(const struct op_event *event);
/* The first argument of a kernel function, from the registers at its entry. */
unsigned long op_arch_first_argument(struct pt_regs *regs);
/* The function's address as kallsyms lists it, which may differ from the pointer. */
unsigned long op_arch_function_address(void (*function)(void));

/* Adds the kernel's call chain. Interrupt or NMI context. Returns whether the chain is whole. */
bool op_arch_walk_kernel(struct op_chain *chain, struct pt_regs *regs);
/*
 * Adds the callers that user frame pointers lead to. Page faults must be disabled.
 * Returns the distance from the stack pointer to the last frame, or an OP_WALK_* value.
 */
unsigned long op_arch_walk_user(struct op_chain *chain, struct pt_regs *regs,
				unsigned long stack_size);
/*
 * Fills in the first frame of @walk from @regs, and calls op_walk_by_rules(), whose result it
 * returns. Page faults must be disabled.
 */
int op_arch_walk_by_rules(struct op_rule_walk *walk, struct pt_regs *regs);
/* The OP_MISC_* bits that describe these user registers. */
u16 op_arch_user_state(struct pt_regs *regs);
/* Stores REGS_USER: the ABI word, then the registers in op_arch.user_regs. Returns the end. */
u64 *op_arch_store_user_regs(u64 *to, struct pt_regs *regs);
/* The address of the task's thread-local storage, or 0. */
unsigned long op_arch_thread_pointer(struct pt_regs *regs);
/* Never faults pages in. Returns the number of bytes that it could not copy. */
unsigned long op_arch_copy_from_user(void *to, unsigned long from, unsigned long size);

#endif /* OPROFILE_ARCH_H */
