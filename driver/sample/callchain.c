// SPDX-License-Identifier: GPL-2.0
/*
 * Stores a sample's call chain and stack copy. All but op_callchain_sample_type() and
 * op_callchain_max_size() runs in the overflow interrupt or, for a wait, with interrupts off.
 */
#include <linux/ktime.h>
#include <linux/mm.h>
#include <linux/ptrace.h>
#include <linux/sched/task_stack.h>
#include <linux/sizes.h>
#include <linux/uaccess.h>

#include "driver/buffer/stream.h"
#include "driver/rules/epoch.h"
#include "driver/rules/rule_walk.h"
#include "driver/run/arch.h"
#include "driver/sample/callchain.h"

/* The size that is assumed for a stack whose top cannot be found. */
#define LARGEST_STACK		SZ_256M
/* The most stack that libc's start-up code uses above main(), and above a thread's function. */
#define MAIN_START_SIZE		512
#define THREAD_START_SIZE	4096
/* Each miss costs a stack copy until the recorder answers, but so does waking the recorder. */
#define MISSES_PER_WAKE		4

/* The part of a user stack that is in use. */
struct used_stack {
	unsigned long size;
	unsigned long start_size;	/* MAIN_ or THREAD_START_SIZE; 0 if the top is unknown */
};

struct op_rule_cache __rcu *op_rules_in_use;

u64 op_callchain_sample_type(const struct op_run *run)
{
	if (run->stack_size)
		return PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
	if (!run->depth)
		return 0;
	return PERF_SAMPLE_CALLCHAIN | (op_arch.link_register ? PERF_SAMPLE_REGS_USER : 0);
}

size_t op_callchain_max_size(const struct op_run *run)
{
	size_t words = 0;

	/* The length, two context markers, the sampled address and its callers. */
	if (run->depth)
		words += 4 + run->depth;
	/* The ABI word, the registers, and the size words before and after the stack copy. */
	if (run->stack_size)
		words += 3 + hweight64(op_arch.user_regs);
	else if (run->depth && op_arch.link_register)
		words += 2;
	if (run->table_unwind)
		words += sizeof(struct op_rule_miss) / sizeof(u64);
	return words * sizeof(u64) + run->stack_size;
}

static bool has_user_side(void)
{
	return !(current->flags & (PF_KTHREAD | PF_IO_WORKER));
}

/*
 * Returns the task's user registers. NULL for a kernel thread, and during exec or exit,
 * when the registers do not match the address space.
 */
static __always_inline struct pt_regs *saved_user_regs(void)
{
	struct pt_regs *regs;

	if (!has_user_side() || !current->mm || current->in_execve || current->flags & PF_EXITING)
		return NULL;
	regs = task_pt_regs(current);
	return user_mode(regs) ? regs : NULL;
}

/*
 * Finds the top of the user stack without taking the mmap lock. The main thread's stack
 * ends at the program's arguments. Other threads' stacks end at the thread descriptor,
 * which C libraries put there and the thread pointer points to. The nearer one above sp
 * is taken.
 */
static __always_inline struct used_stack find_used_stack(struct pt_regs *regs)
{
	unsigned long sp = user_stack_pointer(regs);
	unsigned long to_arguments = current->mm->start_stack - sp;
	unsigned long to_descriptor = op_arch_thread_pointer(regs) - sp;

	if (min(to_arguments, to_descriptor) >= LARGEST_STACK)
		return (struct used_stack){ min_t(unsigned long, LARGEST_STACK, TASK_SIZE - sp) };
	if (to_arguments < to_descriptor)
		return (struct used_stack){ to_arguments, MAIN_START_SIZE };
	return (struct used_stack){ to_descriptor, THREAD_START_SIZE };
}

/*
 * Adds a kernel or user context marker, which does not count towards the depth. Returns
 * false, without adding it, if no address could follow.
 */
static __always_inline bool enter_context(struct op_chain *chain, u64 context)
{
	if (chain->next == chain->limit)
		return false;
	*chain->next++ = context;
	chain->limit++;
	return true;
}

/*
 * Walks the user frame pointers, and returns whether the chain looks whole. libc's
 * start-up code keeps no frame pointers, so even a whole chain usually ends at a garbage
 * pointer. It counts as whole if that happens near the top of the stack. The host has the
 * code, and can judge better.
 */
static __always_inline bool walk_user(struct op_chain *chain, struct pt_regs *regs)
{
	struct used_stack stack = find_used_stack(regs);
	unsigned long last;

	if (!enter_context(chain, PERF_CONTEXT_USER))
		return false;
	op_chain_add(chain, instruction_pointer(regs));
	pagefault_disable();
	last = op_arch_walk_user(chain, regs, stack.size);
	pagefault_enable();
	if (last == OP_WALK_CUT)
		return false;
	return last == OP_WALK_ENDED || stack.size - last <= stack.start_size;
}

/*
 * Adds the user's frames by the recorder's rules. If the result is not OP_RULES_WHOLE or
 * OP_RULES_TOO_DEEP, the chain is left as it was.
 */
static __always_inline enum op_rule_result walk_by_rules(struct op_chain *chain, struct pt_regs *regs,
							 struct op_rule_walk *walk)
{
	/* This runs with interrupts off or in an NMI, and either delays the cache's removal. */
	struct op_rule_cache *cache = rcu_dereference_raw(op_rules_in_use);
	enum op_rule_result result;
	unsigned int emptyings;

	if (chain->next == chain->limit)
		return OP_RULES_TOO_DEEP;
	if (!cache)
		return OP_RULES_FAILED;
	/* Pairs with the release in rule_cache.c. */
	emptyings = smp_load_acquire(&cache->emptyings);
	chain->next[0] = PERF_CONTEXT_USER;
	chain->next[1] = instruction_pointer(regs);
	walk->cache = cache;
	walk->recent = cache->recent[smp_processor_id()][!!in_nmi()];
	walk->pid = current->tgid;
	walk->epoch = op_epoch_of(current->mm);
	walk->stack_size = find_used_stack(regs).size;
	walk->next = chain->next + 2;
	walk->limit = chain->limit + 1;
	pagefault_disable();
	result = op_arch_walk_by_rules(walk, regs);
	pagefault_enable();
	/* If the cache was emptied meanwhile, the walk may have read half-written rules. */
	smp_rmb();
	if (unlikely(READ_ONCE(cache->emptyings) != (emptyings & ~1U))) {
		memset(walk->recent, 0, sizeof(cache->recent[0][0]));
		return OP_RULES_FAILED;
	}
	if (result == OP_RULES_WHOLE || result == OP_RULES_TOO_DEEP)
		chain->next = walk->next;
	return result;
}

/* Tells the recorder which rule is wanted. */
static noinline u64 *store_miss(u64 *to, const struct op_rule_walk *walk, u16 *misc)
{
	struct op_rule_miss *miss = (struct op_rule_miss *)to;

	*miss = (struct op_rule_miss){
		.place = walk->place, .time = ktime_get_mono_fast_ns(),
		.epoch = walk->epoch, .returns = walk->returns,
	};
	*misc |= OP_MISC_RULE_MISSING;
	if (!(__this_cpu_read(op_channels.stats[OP_STAT_RULE_MISS]) % MISSES_PER_WAKE))
		op_stream_wake();
	return (u64 *)(miss + 1);
}

/*
 * Continues a stack copy that faulted. A large local array can leave untouched, and so
 * unmapped, pages between live frames. Those are stored as zeros, which no unwinder takes
 * for a return address. Returns the offset at which the last readable piece ends.
 */
static size_t copy_past_holes(char *to, unsigned long from, size_t size, size_t copied)
{
	size_t at = copied;

	while (at < size) {
		size_t piece = min_t(size_t, size - at, PAGE_SIZE - offset_in_page(from + at));

		if (op_arch_copy_from_user(to + at, from + at, piece))
			memset(to + at, 0, piece);
		else
			copied = at + piece;
		at += piece;
	}
	return copied;
}

/* Stores STACK_USER. Unlike perf, it adds no padding, so the size varies between samples. */
static noinline u64 *store_stack(u64 *to, struct pt_regs *regs, size_t limit, u16 *misc)
{
	struct used_stack stack = find_used_stack(regs);
	unsigned long sp = user_stack_pointer(regs);
	size_t size = ALIGN(min_t(unsigned long, stack.size, limit), sizeof(u64));
	size_t copied = size - op_arch_copy_from_user(to + 1, sp, size);

	if (unlikely(copied < size) && stack.start_size)
		copied = copy_past_holes((char *)(to + 1), sp, size, copied);
	if (copied < stack.size)
		*misc |= OP_MISC_USER_CHAIN_CUT;
	size = round_down(copied, sizeof(u64));
	*to++ = size;
	if (!size)
		return to;
	to += size / sizeof(u64);
	*to++ = size;
	return to;
}

/* Ends the chain that began at @length, and returns where the next field goes. */
static __always_inline u64 *end_chain(u64 *length, const struct op_chain *chain)
{
	*length = chain->next - (length + 1);
	return chain->next;
}

/* Stores a REGS_USER and a STACK_USER that are empty. */
static u64 *store_no_copy(u64 *to)
{
	*to++ = PERF_SAMPLE_REGS_ABI_NONE;
	*to++ = 0;
	return to;
}

/* Ends the sample of a run that copies stacks. With rules, the chain may replace the copy. */
static __always_inline u64 *store_chain_or_copy(u64 *to, struct op_chain *chain,
						const struct op_run *run, struct pt_regs *regs, u16 *misc)
{
	enum op_rule_result result = OP_RULES_FAILED;
	struct op_rule_walk walk;
	u16 copy_flags = 0;
	bool has_chain;

	/* Without the hook on new mappings, nothing would void a rule when its code is replaced. */
	if (run->table_unwind && !run->partial_mappings)
		result = walk_by_rules(chain, regs, &walk);
	has_chain = result == OP_RULES_WHOLE || result == OP_RULES_TOO_DEEP;
	if (run->table_unwind)
		this_cpu_ptr(&op_channels)->stats[has_chain ? OP_STAT_RULE_HIT : OP_STAT_RULE_MISS]++;
	if (result == OP_RULES_TOO_DEEP)
		*misc |= OP_MISC_USER_CHAIN_CUT;
	to = end_chain(to, chain);
	if (has_chain && run->table_unwind == OP_TABLE_ON)
		return store_no_copy(to);

	to = store_stack(op_arch_store_user_regs(to, regs), regs, run->stack_size, &copy_flags);
	if (!has_chain)
		*misc |= copy_flags;
	return result == OP_RULES_MISSING ? store_miss(to, &walk, misc) : to;
}

static bool add_wait_frames(struct op_chain *chain, const struct op_wait_stack *wait)
{
	unsigned int i;

	if (wait->count)
		enter_context(chain, PERF_CONTEXT_KERNEL);
	for (i = 0; i < wait->count; i++)
		if (!op_chain_add(chain, wait->frames[i]))
			return false;
	return wait->is_whole;
}

/*
 * It is compiled once for each value of @copies, so that a walk pays nothing for copies, and
 * once for waits, which have @wait in place of @regs.
 */
static __always_inline u64 *store_fields(u64 *to, const struct op_run *run, struct pt_regs *regs,
					 const struct op_wait_stack *wait, u16 *misc, bool copies)
{
	struct op_chain chain = { .next = to + 1, .limit = to + 1 + 1 + run->depth };
	struct pt_regs *user_regs = wait ? (wait->is_of_current ? saved_user_regs() : NULL) :
				    user_mode(regs) ? regs : saved_user_regs();
	u16 flags = 0;

	if (wait) {
		if (!add_wait_frames(&chain, wait))
			flags |= OP_MISC_KERNEL_CHAIN_CUT;
	} else if (!user_mode(regs)) {
		enter_context(&chain, PERF_CONTEXT_KERNEL);
		if (!op_arch_walk_kernel(&chain, regs))
			flags |= OP_MISC_KERNEL_CHAIN_CUT;
	}
	if (user_regs)
		flags |= op_arch_user_state(user_regs);
	else if (has_user_side())
		flags |= OP_MISC_USER_CHAIN_CUT;
	if (user_regs && !copies) {
		flags |= OP_MISC_USER_CHAIN_WALKED;
		if (!walk_user(&chain, user_regs))
			flags |= OP_MISC_USER_CHAIN_CUT;
	}
	if (!copies)
		to = end_chain(to, &chain);
	else if (user_regs)
		to = store_chain_or_copy(to, &chain, run, user_regs, &flags);
	else
		to = store_no_copy(end_chain(to, &chain));
	if (flags & (OP_MISC_KERNEL_CHAIN_CUT | OP_MISC_USER_CHAIN_CUT))
		this_cpu_ptr(&op_channels)->stats[OP_STAT_CHAIN_CUT]++;
	*misc |= flags;
	return !copies && op_arch.store_link ? op_arch.store_link(to, user_regs) : to;
}

u64 *op_callchain_store_with_copy(u64 *to, const struct op_run *run, struct pt_regs *regs, u16 *misc)
{
	return store_fields(to, run, regs, NULL, misc, true);
}

u64 *op_callchain_store_walked(u64 *to, const struct op_run *run, struct pt_regs *regs, u16 *misc)
{
	return store_fields(to, run, regs, NULL, misc, false);
}

u64 *op_callchain_store_wait(u64 *to, const struct op_run *run, const struct op_wait_stack *stack,
			     u16 *misc)
{
	return store_fields(to, run, NULL, stack, misc, run->stack_size);
}
