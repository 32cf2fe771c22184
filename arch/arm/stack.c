// SPDX-License-Identifier: GPL-2.0
/* Walks ARM stacks and reads user registers. All of it runs in the overflow interrupt. */
#include <linux/module.h>
#include <linux/nospec.h>
#include <linux/rculist.h>
#include <linux/sched/task_stack.h>
#include <linux/uaccess.h>
#include <asm/stacktrace.h>

#include "driver/kernel/compat.h"
#include "driver/rules/rule_walk.h"
#include "driver/run/arch.h"
#include "driver/sample/callchain.h"

/* The most bytes that kernel entry code puts between a task's pt_regs and its first frame. */
#define ENTRY_FRAME_SIZE	16
/* The most bytes of arguments that a variadic function pushes before its frame. */
#define ARGUMENTS_SIZE		16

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

/*
 * Compilers lay out an ARM frame in four ways. Addresses rise to the right, and the
 * word that the frame pointer points at is in brackets:
 *
 *	GCC			fp [lr]
 *	GCC, in a leaf		   [fp]
 *	APCS		  fp sp lr [pc]
 *	Clang			   [fp] lr
 *
 * The walk must tell the layout from the words. A saved frame pointer points further
 * up the stack, and a return address does not. If that is not enough, alignment decides:
 * the stack is 8-byte aligned at a call, and only Clang's frame pointer then is too.
 */
struct user_walk {
	unsigned long frame, sp, top;
	unsigned long caller;
	bool gcc;		/* the previous frame had GCC's layout */
};

/*
 * Reads a word of the user stack. get_user() would check the address and enable user
 * access for every word, which costs more than the rest of the sample.
 * op_arch_walk_user() does both once.
 */
static __always_inline bool read_word(unsigned long address, unsigned long *word)
{
	unsigned long value;
	int err = 0;

	__get_user_asm_word(value, address, err, TUSER());
	*word = value;
	return !err;
}

/* Clamps @address to the stack, so that not even a speculative read can go outside it. */
static __always_inline unsigned long confine(const struct user_walk *walk, unsigned long address)
{
	return walk->sp + array_index_nospec(address - walk->sp, walk->top - walk->sp);
}

static __always_inline bool points_up(const struct user_walk *walk, unsigned long word)
{
	return word > walk->frame && word < walk->top;
}

/*
 * Whether @address is a frame in GCC's layout. A GCC leaf and a variadic Clang function
 * have frames that look alike, so the caller's frame decides.
 */
static __always_inline bool is_gcc_frame(const struct user_walk *walk, unsigned long address)
{
	unsigned long frame = confine(walk, address), word;

	if (!IS_ALIGNED(frame, 4) || !read_word(frame, &word) || points_up(walk, word))
		return false;
	return frame & 4 || (read_word(frame - 4, &word) && points_up(walk, word));
}

/*
 * Moves @walk to the caller's frame. Only the first frame can be a leaf's, so @link is
 * the link register there, and 0 for all others.
 */
static __always_inline bool step_up(struct user_walk *walk, unsigned long link, bool thumb)
{
	unsigned long frame = confine(walk, walk->frame), at, below, sp;

	if (!read_word(frame, &at))
		return false;
	if (!thumb && link && frame & 4 && points_up(walk, at) && is_gcc_frame(walk, at)) {
		walk->caller = link;
		walk->frame = at;
		return true;
	}
	if (thumb || points_up(walk, at) || !(frame & 4 || walk->gcc)) {
		walk->gcc = false;
		walk->frame = at;
		return read_word(frame + 4, &walk->caller);
	}
	walk->gcc = true;
	if (!read_word(frame - 4, &below))
		return false;
	if (!points_up(walk, below) && read_word(frame - 8, &sp) &&
	    sp - (frame + 4) <= ARGUMENTS_SIZE && below >= PAGE_SIZE) {
		walk->caller = below;
		return read_word(frame - 12, &walk->frame);
	}
	walk->caller = at;
	walk->frame = below;
	return true;
}

unsigned long op_arch_walk_user(struct op_chain *chain, struct pt_regs *regs,
				unsigned long stack_size)
{
	unsigned long sp = regs->ARM_sp, floor = sp, link = regs->ARM_lr, last = OP_WALK_CUT;
	/*
	 * The frame pointer is r7 in Thumb code and fp in ARM code. The sampled leaf or
	 * stub may use another instruction set than its callers, so also check which
	 * register points into the stack.
	 */
	bool thumb = regs->ARM_r7 - sp < stack_size &&
		     (thumb_mode(regs) || regs->ARM_fp - sp >= stack_size);
	/* A frame reaches one word above its pointer, and three below. */
	struct user_walk walk = {
		.frame = thumb ? regs->ARM_r7 : regs->ARM_fp, .sp = sp, .top = sp + stack_size - 4,
	};
	struct op_chain local = *chain;
	unsigned int access;

	if (sp < PAGE_SIZE || !access_ok((const void __user *)sp, stack_size))
		return last;
	access = uaccess_save_and_enable();
	while (walk.frame >= floor && walk.frame < walk.top && IS_ALIGNED(walk.frame, 4)) {
		unsigned long frame = walk.frame;

		if (!step_up(&walk, link, thumb) || walk.caller < PAGE_SIZE)
			break;
		if (!op_chain_add(&local, walk.caller)) {
			last = OP_WALK_CUT;
			break;
		}
		last = walk.frame ? frame - sp : OP_WALK_ENDED;
		floor = frame + 4;
		link = 0;
	}
	uaccess_restore(access);
	chain->next = local.next;
	return last;
}

int op_arch_walk_by_rules(struct op_rule_walk *walk, struct pt_regs *regs)
{
	enum op_rule_result result;
	unsigned int access;

	walk->place = regs->ARM_pc | (thumb_mode(regs) ? 1 : 0);
	walk->registers[OP_RULE_SP] = regs->ARM_sp;
	walk->registers[OP_RULE_FP] = regs->ARM_fp;
	walk->registers[OP_RULE_SECOND_FP] = regs->ARM_r7;
	walk->registers[OP_RULE_LINK] = regs->ARM_lr;
	if (!access_ok((const void __user *)regs->ARM_sp, walk->stack_size))
		return OP_RULES_FAILED;
	access = uaccess_save_and_enable();
	result = op_walk_by_rules(walk, read_word, sizeof(long), true);
	uaccess_restore(access);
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
