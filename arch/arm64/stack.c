// SPDX-License-Identifier: GPL-2.0
/*
 * Walks arm64 stacks and reads user registers, of 64-bit and 32-bit tasks. All of it runs in
 * the overflow interrupt.
 *
 * With pointer authentication, a saved return address has a signature in the bits above the
 * address space. Every walk removes it.
 */
#include <linux/sched/task_stack.h>
#include <asm/perf_regs.h>

#include "arch/arm/user_frames.h"
#include "driver/kernel/compat.h"
#include "driver/rules/rule_walk.h"
#include "driver/run/arch.h"

#define FP		29
/* The numbers of a 32-bit task's registers. */
#define THUMB_FP	7
#define ARM_PC		15

/* The frame pointer points at this, in the kernel and in programs. */
struct saved_frame {
	unsigned long fp, link;
};

static __always_inline unsigned long user_address_mask(void)
{
	return TASK_SIZE_64 - 1;
}

/*
 * Reads a record of the task's stack, or else of the interrupt stack. The kernel does not
 * export that one's bounds, but if it was interrupted, @regs lie on it.
 */
static bool read_kernel_record(unsigned long fp, const struct pt_regs *regs,
			       struct saved_frame *record)
{
	if (!IS_ALIGNED(fp, sizeof(long)))
		return false;
	if (fp - (unsigned long)task_stack_page(current) <= THREAD_SIZE - sizeof(*record)) {
		record->fp = READ_ONCE_NOCHECK(((struct saved_frame *)fp)->fp);
		record->link = READ_ONCE_NOCHECK(((struct saved_frame *)fp)->link);
		return true;
	}
	return fp - (unsigned long)regs < THREAD_SIZE &&
	       !copy_from_kernel_nofault(record, (void *)fp, sizeof(*record));
}

/*
 * An exception inside the kernel leaves a record in its pt_regs. Since Linux 6.13 that record
 * is empty, and the walk has to go on from the saved registers.
 */
static bool cross_exception(unsigned long fp, struct saved_frame *record)
{
	const struct pt_regs *saved = (void *)fp - offsetof(struct pt_regs, stackframe);

	return !get_kernel_nofault(record->fp, (const unsigned long *)&saved->regs[FP]) &&
	       !get_kernel_nofault(record->link, (const unsigned long *)&saved->pc);
}

/* The kernel's own walker is not exported. The chain's room bounds the time of this one. */
bool op_arch_walk_kernel(struct op_chain *chain, struct pt_regs *regs)
{
	unsigned long last = (unsigned long)&task_pt_regs(current)->stackframe, fp = regs->regs[FP];
	unsigned long signature = ~user_address_mask();
	struct saved_frame record;

	op_chain_add(chain, regs->pc);
	while (fp != last) {
		if (!read_kernel_record(fp, regs, &record))
			return false;
		if (!record.link && !(__is_defined(HAVE_FRAME_META_TYPE) &&
				      cross_exception(fp, &record)))
			return !record.fp;
		if (record.fp == fp || !op_chain_add(chain, record.link | signature))
			return false;
		/* Older kernels begin a kernel thread with a null frame pointer. */
		fp = record.fp ?: last;
	}
	return true;
}

static __always_inline unsigned long walk_frames(struct op_chain *chain, unsigned long sp,
						 unsigned long fp, unsigned long stack_size)
{
	/* Go keeps its record one word below the stack pointer. */
	unsigned long start = sp - sizeof(long), floor = start, last = OP_WALK_CUT;
	unsigned long count = stack_size - sizeof(long) + 1, mask = user_address_mask();
	struct op_chain local = *chain;

	while (fp >= floor && fp - start < count && IS_ALIGNED(fp, sizeof(long))) {
		unsigned long at = start + array_index_nospec(fp - start, count), link;

		if (!op_read_user_u64(at, &fp) || !op_read_user_u64(at + sizeof(long), &link) ||
		    link < PAGE_SIZE)
			break;
		if (!op_chain_add(&local, link & mask)) {
			last = OP_WALK_CUT;
			break;
		}
		last = fp ? at - start : OP_WALK_ENDED;
		floor = at + sizeof(struct saved_frame);
	}
	chain->next = local.next;
	return last;
}

static struct op_arm_frame_registers compat_registers(const struct pt_regs *regs)
{
	return (struct op_arm_frame_registers){
		(u32)regs->compat_sp, (u32)regs->compat_fp, (u32)regs->regs[THUMB_FP],
		(u32)regs->compat_lr, compat_thumb_mode(regs),
	};
}

/* Like access_ok(), but it also refuses a tagged pointer, which the walks cannot compare. */
static __always_inline bool is_user_stack(unsigned long sp, unsigned long size)
{
	return sp >= PAGE_SIZE && sp < TASK_SIZE_64 && size <= TASK_SIZE_64 - sp;
}

unsigned long op_arch_walk_user(struct op_chain *chain, struct pt_regs *regs,
				unsigned long stack_size)
{
	unsigned long last;
	unsigned int access;

	if (stack_size < sizeof(long) || !is_user_stack(user_stack_pointer(regs), stack_size))
		return OP_WALK_CUT;
	access = op_user_reads_begin();
	if (compat_user_mode(regs))
		last = op_arm_walk_frames(chain, compat_registers(regs), stack_size);
	else
		last = walk_frames(chain, regs->sp, regs->regs[FP], stack_size);
	op_user_reads_end(access);
	return last;
}

/* Rules load only addresses, so the signature can be removed from every word. */
static __always_inline unsigned long read_address(unsigned long address)
{
	return op_user_u64_or_zero(address) & user_address_mask();
}

static noinline int walk_compat_by_rules(struct op_rule_walk *walk, struct pt_regs *regs)
{
	struct op_arm_frame_registers first = compat_registers(regs);

	walk->place = regs->pc | first.thumb;
	walk->sp = first.sp;
	walk->fp = first.fp;
	walk->second_fp = first.r7;
	walk->link = first.link;
	return op_walk_by_rules(walk, op_user_u32_or_zero, sizeof(u32), true);
}

int op_arch_walk_by_rules(struct op_rule_walk *walk, struct pt_regs *regs)
{
	enum op_rule_result result;
	unsigned int access;

	if (!is_user_stack(user_stack_pointer(regs), walk->stack_size))
		return OP_RULES_FAILED;
	access = op_user_reads_begin();
	if (compat_user_mode(regs)) {
		result = walk_compat_by_rules(walk, regs);
	} else {
		walk->place = regs->pc;
		walk->sp = regs->sp;
		walk->fp = regs->regs[FP];
		walk->second_fp = 0;
		walk->link = regs->regs[PERF_REG_ARM64_LR] & user_address_mask();
		result = op_walk_by_rules(walk, read_address, sizeof(long), true);
	}
	op_user_reads_end(access);
	return result;
}

u16 op_arch_user_state(struct pt_regs *regs)
{
	return compat_thumb_mode(regs) ? OP_MISC_USER_THUMB : 0;
}

/* As in perf's samples, a 32-bit task has its sp, lr and pc under both machines' numbers. */
u64 *op_arch_store_user_regs(u64 *to, struct pt_regs *regs)
{
	bool compat = compat_user_mode(regs);

	*to++ = compat ? PERF_SAMPLE_REGS_ABI_32 : PERF_SAMPLE_REGS_ABI_64;
	memcpy(to, regs->regs, sizeof(regs->regs));
	to[PERF_REG_ARM64_SP] = user_stack_pointer(regs);
	to[PERF_REG_ARM64_PC] = regs->pc;
	if (compat) {
		to[ARM_PC] = regs->pc;
		to[PERF_REG_ARM64_LR] = regs->compat_lr;
	}
	return to + PERF_REG_ARM64_PC + 1;
}

/* The kernel saves a 64-bit task's pointer only when it switches to another task. */
unsigned long op_arch_thread_pointer(struct pt_regs *regs)
{
	return compat_user_mode(regs) ? current->thread.uw.tp_value : read_sysreg(tpidr_el0);
}

unsigned long op_arch_copy_from_user(void *to, unsigned long from, unsigned long size)
{
	if (!access_ok((const void __user *)from, size))
		return size;
	pagefault_disable();
	size = raw_copy_from_user(to, (const void __user *)from, size);
	pagefault_enable();
	return size;
}
