// SPDX-License-Identifier: GPL-2.0
/* Walks ARM stacks and reads user registers. All of it runs in the overflow interrupt. */
#include <linux/module.h>
#include <linux/rculist.h>
#include <linux/sched/task_stack.h>
#include <linux/uaccess.h>
#include <asm/stacktrace.h>

#include "arch/arm/user_frames.h"
#include "driver/kernel/compat.h"
#include "driver/rules/rule_walk.h"
#include "driver/run/arch.h"
#include "driver/sample/callchain.h"

/* The most bytes that kernel entry code puts between a task's pt_regs and its first frame. */
#define ENTRY_FRAME_SIZE	16

struct kernel_walk {
	struct op_chain *chain;
	unsigned int frames_left;
	bool too_deep, strayed;
};

static bool in_kernel_image(unsigned long address)
{
	return address >= op_arch.text_start && address < op_arch.text_end;
}

static bool in_module_text(unsigned long address)
{
#ifdef MODULE
	struct module *mod = THIS_MODULE;

	/*
	 * is_module_text_address() is not exported, so walk the circular list of modules
	 * from our own entry. The list's head is no module; it is recognised by lying in
	 * the kernel image.
	 */
	do {
		if (!in_kernel_image((unsigned long)&mod->list) &&
		    address - (unsigned long)op_module_text(mod) < op_module_text_size(mod))
			return true;
		mod = list_entry_rcu(mod->list.next, struct module, list);
	} while (mod != THIS_MODULE);
	return false;
#else
	return is_module_text_address(address);
#endif
}

/*
 * Stops the walk at an address outside the kernel and its modules, such as BPF code,
 * because the kernel's unwinder would log a warning for it.
 */
static bool visit_frame(struct kernel_walk *walk, unsigned long address)
{
	if (!walk->frames_left-- || !(in_kernel_image(address) || in_module_text(address))) {
		walk->strayed = true;
		return false;
	}
	if (!op_chain_add(walk->chain, address))
		walk->too_deep = true;
	return true;
}

static OP_VISIT_RESULT add_frame(OP_VISIT_ARGS)
{
	return op_visit_on(visit_frame(data, OP_VISITED_ADDRESS));
}

/*
 * Returns whether the walk was right. The kernel's unwinder does not say why it stopped,
 * but only a correct walk ends at the top of the stack.
 */
static bool walk_to_top(struct kernel_walk *walk, struct stackframe *frame)
{
	unsigned long top = (unsigned long)task_pt_regs(current);

	walk->frames_left = THREAD_SIZE / sizeof(long);
	walk->too_deep = false;
	walk->strayed = false;
	walk_stackframe(frame, add_frame, walk);
	/* An idle task has neither saved registers nor a last return address. */
	if (is_idle_task(current) && frame->sp - top <= sizeof(struct pt_regs))
		return true;
	return !walk->strayed && top - frame->sp <= ENTRY_FRAME_SIZE;
}

/*
 * The kernel's unwind tables are valid only in the body of a function. A walk that starts
 * in a prologue or an epilogue gives wrong callers, so a walk that fails is discarded.
 */
bool op_arch_walk_kernel(struct op_chain *chain, struct pt_regs *regs)
{
	struct kernel_walk walk = { .chain = chain };
	u64 *start = chain->next;
	struct stackframe frame;

	arm_get_current_stackframe(regs, &frame);
	if (walk_to_top(&walk, &frame))
		return !walk.too_deep;

	/* The function may not have its frame yet, or any more. Retry from the link register. */
	chain->next = start;
	op_chain_add(chain, regs->ARM_pc);
	arm_get_current_stackframe(regs, &frame);
	frame.pc = regs->ARM_lr;
	if (walk_to_top(&walk, &frame))
		return !walk.too_deep;
	chain->next = start + 1;
	return false;
}

unsigned long op_arch_walk_user(struct op_chain *chain, struct pt_regs *regs,
				unsigned long stack_size)
{
	struct op_arm_frame_registers first = {
		regs->ARM_sp, regs->ARM_fp, regs->ARM_r7, regs->ARM_lr, thumb_mode(regs),
	};
	unsigned long last;
	unsigned int access;

	if (first.sp < PAGE_SIZE || !access_ok((const void __user *)first.sp, stack_size))
		return OP_WALK_CUT;
	access = op_user_reads_begin();
	last = op_arm_walk_frames(chain, first, stack_size);
	op_user_reads_end(access);
	return last;
}

int op_arch_walk_by_rules(struct op_rule_walk *walk, struct pt_regs *regs)
{
	enum op_rule_result result;
	unsigned int access;

	walk->place = regs->ARM_pc | (thumb_mode(regs) ? 1 : 0);
	walk->sp = regs->ARM_sp;
	walk->fp = regs->ARM_fp;
	walk->second_fp = regs->ARM_r7;
	walk->link = regs->ARM_lr;
	if (!access_ok((const void __user *)regs->ARM_sp, walk->stack_size))
		return OP_RULES_FAILED;
	access = op_user_reads_begin();
	result = op_walk_by_rules(walk, op_user_u32_or_zero, sizeof(long), true);
	op_user_reads_end(access);
	return result;
}

u16 op_arch_user_state(struct pt_regs *regs)
{
	return thumb_mode(regs) ? OP_MISC_USER_THUMB : 0;
}

u64 *op_arch_store_user_regs(u64 *to, struct pt_regs *regs)
{
	int i;

	*to++ = PERF_SAMPLE_REGS_ABI_32;
	for (i = 0; i < 16; i++)
		*to++ = regs->uregs[i];
	return to;
}

unsigned long op_arch_thread_pointer(struct pt_regs *regs)
{
	return current_thread_info()->tp_value[0];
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
