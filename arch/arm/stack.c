// SPDX-License-Identifier: GPL-2.0
/* Stack walks and user registers. All of it runs in the overflow interrupt. */
#include <linux/module.h>
#include <linux/nospec.h>
#include <linux/rculist.h>
#include <linux/sched/task_stack.h>
#include <linux/uaccess.h>
#include <asm/stacktrace.h>

#include "driver/kernel/compat.h"
#include "driver/run/arch.h"
#include "driver/sample/callchain.h"

/* The most that the entry code keeps between a task's saved registers and its first frame. */
#define ENTRY_FRAME_SIZE	16
/* The most that a variadic function pushes before its frame. */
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

	/* No such look-up is exported. The list is a ring whose head is in the kernel. */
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

/* The unwinder logs each address in generated code, such as BPF's, so it is given none. */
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

/* The unwinder does not say why it stopped, but a true walk ends at the top of the stack. */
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
 * The kernel's tables describe only the body of a function. From a prologue or
 * an epilogue they lead astray, and what they gave is then dropped.
 */
bool op_arch_walk_kernel(struct op_chain *chain, struct pt_regs *regs)
{
	struct kernel_walk walk = { .chain = chain };
	u64 *start = chain->next;
	struct stackframe frame;

	arm_get_current_stackframe(regs, &frame);
	if (walk_to_top(&walk, &frame))
		return !walk.too_deep;

	/* There may be no frame yet, or none any more. */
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
 * What a frame pointer points at, in brackets, among the words around it:
 *
 *	GCC			fp [lr]
 *	GCC, in a leaf		   [fp]
 *	APCS		  fp sp lr [pc]
 *	Clang			   [fp] lr
 *
 * Saved frame pointers point up the stack, and return addresses do not. Where
 * that decides nothing, alignment does: a call leaves the stack aligned to eight
 * bytes, which only Clang's frame pointer then is too.
 */
struct user_walk {
	unsigned long frame, sp, top;
	unsigned long caller;
	bool gcc;		/* the last frame was GCC's */
};

/*
 * get_user() checks the address and opens the user's domain for every word, which
 * would cost more than the rest of the sample. The walk does both once.
 */
static __always_inline bool read_word(unsigned long address, unsigned long *word)
{
	unsigned long value;
	int err = 0;

	__get_user_asm_word(value, address, err, TUSER());
	*word = value;
	return !err;
}

/* An address in the stack, which even speculation cannot take outside it. */
static __always_inline unsigned long confine(const struct user_walk *walk, unsigned long address)
{
	return walk->sp + array_index_nospec(address - walk->sp, walk->top - walk->sp);
}

static __always_inline bool points_up(const struct user_walk *walk, unsigned long word)
{
	return word > walk->frame && word < walk->top;
}

/* Tells GCC's leaf from a variadic function of Clang's, by the frame of its caller. */
static __always_inline bool is_gcc_frame(const struct user_walk *walk, unsigned long address)
{
	unsigned long frame = confine(walk, address), word;

	if (!IS_ALIGNED(frame, 4) || !read_word(frame, &word) || points_up(walk, word))
		return false;
	return frame & 4 || (read_word(frame - 4, &word) && points_up(walk, word));
}

/* @link is the link register in the first frame, which alone can be a leaf's; else 0. */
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
	/* Thumb code keeps its frames in r7. A leaf or a stub may be in the other set. */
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
