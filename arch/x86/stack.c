// SPDX-License-Identifier: GPL-2.0
/* Walks x86 stacks and reads user registers. All of it may run in an NMI. */
#include <linux/nospec.h>
#include <linux/uaccess.h>
#include <asm/desc.h>
#include <asm/unwind.h>

#include "driver/rules/rule_walk.h"
#include "driver/run/arch.h"
#include "driver/sample/callchain.h"

bool op_arch_walk_kernel(struct op_chain *chain, struct pt_regs *regs)
{
	struct unwind_state state;
	unsigned long address;

	op_chain_add(chain, regs->ip);
	/* The guess unwinder reports every code address on the stack as a caller, so skip it. */
	if (IS_ENABLED(CONFIG_UNWINDER_GUESS))
		return false;
	for (unwind_start(&state, current, regs, NULL); !unwind_done(&state);
	     unwind_next_frame(&state)) {
		address = unwind_get_return_address(&state);
		if (!address)
			break;
		if (!op_chain_add(chain, address))
			return false;
	}
	return !unwind_error(&state);
}

/*
 * An NMI during a switch of address spaces must not read user memory. Of the exported
 * functions only copy_from_user_nmi() checks for that, so try one byte with it. The answer
 * holds until the handler returns, so a walk can then use plain reads.
 */
static __always_inline bool may_read_user(unsigned long address)
{
	char byte;

	return !op_arch_copy_from_user(&byte, address, 1);
}

/*
 * A frame holds the caller's frame pointer and then the return address, each of @word
 * bytes. The walk stops at a frame that is outside the stack, or not above the last one.
 */
static __always_inline unsigned long walk_frames(struct op_chain *chain, unsigned long frame,
						 unsigned long sp, unsigned long stack_size,
						 const size_t word)
{
	unsigned long offsets = stack_size - 2 * word + 1, floor = 0, last = OP_WALK_CUT;
	const char __user *stack = (const char __user *)sp;
	u64 *next = chain->next, *limit = chain->limit;

	if (stack_size < 2 * word || frame - sp >= offsets)
		return last;
	if (!may_read_user(frame) || !user_access_begin(stack, stack_size))
		return last;
	for (;;) {
		unsigned long offset = frame - sp, caller;
		const void __user *at;

		if (offset < floor || offset >= offsets || frame & (word - 1))
			break;
		at = stack + array_index_nospec(offset, offsets);
		if (word == sizeof(long)) {
			unsafe_get_user(frame, (const unsigned long __user *)at, out);
			unsafe_get_user(caller, (const unsigned long __user *)at + 1, out);
		} else {
			unsafe_get_user(frame, (const u32 __user *)at, out);
			unsafe_get_user(caller, (const u32 __user *)at + 1, out);
		}
		if (caller < PAGE_SIZE)
			break;
		if (next == limit) {
			last = OP_WALK_CUT;
			break;
		}
		*next++ = caller;
		last = frame ? offset : OP_WALK_ENDED;
		floor = offset + 2 * word;
	}
out:
	user_access_end();
	chain->next = next;
	return last;
}

unsigned long op_arch_walk_user(struct op_chain *chain, struct pt_regs *regs,
				unsigned long stack_size)
{
	if (user_64bit_mode(regs))
		return walk_frames(chain, regs->bp, regs->sp, stack_size, sizeof(u64));
	return walk_frames(chain, (u32)regs->bp, (u32)regs->sp, stack_size, sizeof(u32));
}

static __always_inline unsigned long read_long(unsigned long address)
{
	unsigned long word;

	unsafe_get_user(word, (const unsigned long __user *)address, fault);
	return word;
fault:
	return 0;
}

static __always_inline unsigned long read_u32(unsigned long address)
{
	u32 word;

	unsafe_get_user(word, (const u32 __user *)address, fault);
	return word;
fault:
	return 0;
}

int op_arch_walk_by_rules(struct op_rule_walk *walk, struct pt_regs *regs)
{
	bool is_64_bit = user_64bit_mode(regs);
	unsigned long sp = is_64_bit ? regs->sp : (u32)regs->sp;
	enum op_rule_result result;

	walk->place = regs->ip;
	walk->sp = sp;
	walk->fp = is_64_bit ? regs->bp : (u32)regs->bp;
	walk->second_fp = 0;
	walk->link = 0;
	/* A sample between making room for a frame and its first use has no page at sp yet. */
	if ((!may_read_user(sp) && !may_read_user(regs->ip)) ||
	    !user_access_begin((const void __user *)sp, walk->stack_size))
		return OP_RULES_FAILED;
	if (is_64_bit)
		result = op_walk_by_rules(walk, read_long, sizeof(long), false);
	else
		result = op_walk_by_rules(walk, read_u32, sizeof(u32), false);
	user_access_end();
	return result;
}

u16 op_arch_user_state(struct pt_regs *regs)
{
	return 0;
}

/* In the order of enum perf_event_x86_regs, without the flags and the segments. */
u64 *op_arch_store_user_regs(u64 *to, struct pt_regs *regs)
{
	*to++ = user_64bit_mode(regs) ? PERF_SAMPLE_REGS_ABI_64 : PERF_SAMPLE_REGS_ABI_32;
	*to++ = regs->ax;
	*to++ = regs->bx;
	*to++ = regs->cx;
	*to++ = regs->dx;
	*to++ = regs->si;
	*to++ = regs->di;
	*to++ = regs->bp;
	*to++ = regs->sp;
	*to++ = regs->ip;
#ifdef CONFIG_X86_64
	*to++ = regs->r8;
	*to++ = regs->r9;
	*to++ = regs->r10;
	*to++ = regs->r11;
	*to++ = regs->r12;
	*to++ = regs->r13;
	*to++ = regs->r14;
	*to++ = regs->r15;
#endif
	return to;
}

unsigned long op_arch_thread_pointer(struct pt_regs *regs)
{
#ifdef CONFIG_X86_64
	if (user_64bit_mode(regs))
		return current->thread.fsbase;
#endif
	/* In 32-bit code, C libraries keep the thread pointer in the first TLS segment. */
	return get_desc_base(&current->thread.tls_array[0]);
}

unsigned long op_arch_copy_from_user(void *to, unsigned long from, unsigned long size)
{
	return copy_from_user_nmi(to, (const void __user *)from, size);
}
