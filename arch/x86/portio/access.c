// SPDX-License-Identifier: GPL-2.0
/*
 * Handles a hit on a probed port instruction. The kernel treats the kprobe's trap as an
 * NMI, so an event emitted there would show the wrong context. The trap therefore only
 * saves the operands, and diverts execution to a copy of the instruction. The copy then
 * calls op_portio_report(), in the context of the probed code.
 */
#include <linux/irqflags.h>
#include <linux/sched.h>
#include <linux/uaccess.h>
#include <asm/text-patching.h>

#include "arch/x86/portio/copies.h"
#include "arch/x86/portio/portio.h"
#include "arch/x86/portio/trace.h"
#include "driver/trace/context.h"

/*
 * Two levels (an access, and one that its event causes) in normal, NMI and machine-check
 * context.
 */
#define MAX_NESTING	6

struct access {
	const struct op_site *site;
	u32 ax;
	u16 port;
	u16 irqs_on;			/* X86_EFLAGS_IF or 0 */
	unsigned long count, buffer;	/* for a string instruction */
};

/* Interrupts stay off while an entry is in use, so entries nest strictly. */
struct cpu_state {
	struct access accesses[MAX_NESTING];
	unsigned int depth;
	bool reporting_in_nmi;
};

static DEFINE_PER_CPU(struct cpu_state, cpu_state);
atomic_long_t op_portio_missed[OP_NR_MISSES];

static __always_inline int miss(enum op_miss why)
{
	atomic_long_inc(&op_portio_missed[why]);
	return 0;
}

static __always_inline unsigned long buffer_of(const struct op_site *site, struct pt_regs *regs)
{
	return site->insn.write ? regs->si : regs->di;
}

/* Runs in the breakpoint trap. If it returns 0, kprobes runs the instruction, untraced. */
static __always_inline int divert(struct kprobe *probe, struct pt_regs *regs, const bool string)
{
	const struct op_site *site = container_of(probe, struct op_site, probe);
	struct cpu_state *cpu = this_cpu_ptr(&cpu_state);
	unsigned long flags = regs->flags;
	struct access *access;

	/*
	 * Two cases cannot be diverted. C code must not run with the direction flag set.
	 * And a fault on a user buffer needs the exception fixup of the original
	 * instruction.
	 */
	if (unlikely(flags & X86_EFLAGS_DF || (string && buffer_of(site, regs) < TASK_SIZE_MAX)))
		return miss(OP_MISS_STRING);
	if (unlikely(cpu->depth == MAX_NESTING))
		return miss(OP_MISS_NESTED);

	access = &cpu->accesses[cpu->depth++];
	barrier();	/* an NMI must find the entry taken before it is filled */
	access->site = site;
	access->ax = regs->ax;
	access->port = site->insn.immediate ? site->insn.port : regs->dx;
	access->irqs_on = flags & X86_EFLAGS_IF;
	if (string) {
		access->count = regs->cx;
		access->buffer = buffer_of(site, regs);
	}

	regs->flags = flags & ~X86_EFLAGS_IF;
	int3_emulate_push(regs, site->address + site->insn.length);
	int3_emulate_jmp(regs, site->copy);
	return 1;
}

static notrace int divert_single(struct kprobe *probe, struct pt_regs *regs)
{
	return divert(probe, regs, false);
}
NOKPROBE_SYMBOL(divert_single);

static notrace int divert_string(struct kprobe *probe, struct pt_regs *regs)
{
	return divert(probe, regs, true);
}
NOKPROBE_SYMBOL(divert_string);

/*
 * An empty post handler keeps kprobes from optimising the trap into a jump. An optimised
 * probe would ignore the new instruction pointer that divert() sets.
 */
static void prevent_optimizing(struct kprobe *probe, struct pt_regs *regs, unsigned long flags)
{
}
NOKPROBE_SYMBOL(prevent_optimizing);

/* @written is ax from before the instruction, because a hypervisor may change ax during it. */
static __always_inline void emit(const struct access *access, u32 written, u32 read)
{
	const struct op_site *site = access->site;

	if (site->insn.write)
		trace_portio_write(written & site->value_mask, access->port, site->width_letter,
				   (void *)site->address, access->irqs_on);
	else
		trace_portio_read(read & site->value_mask, access->port, site->width_letter,
				  (void *)site->address, access->irqs_on);
}

/* Emits one event for each element. The instruction has finished, so its buffer has them all. */
static notrace void emit_string(const struct access *access, unsigned long left)
{
	const struct op_insn *insn = &access->site->insn;
	unsigned long count = insn->repeated ? access->count - min(left, access->count) : 1;
	const char *element = (const char *)access->buffer;
	u32 value = 0;

	for (; count; count--, element += insn->width) {
		if (copy_from_kernel_nofault(&value, element, insn->width))
			miss(OP_MISS_STRING);
		else
			emit(access, value, value);
	}
}

/* The slow path, for string instructions and for contexts where an event may be unsafe. */
static noinline notrace void report_with_care(u32 ax, unsigned long cx)
{
	struct cpu_state *cpu = raw_cpu_ptr(&cpu_state);
	const struct access *access = &cpu->accesses[cpu->depth - 1];
	bool nmi = in_nmi();

	if (op_tp_printk && (nmi || op_is_console_port(access->port))) {
		miss(OP_MISS_TP_PRINTK);
	} else if (nmi ? cpu->reporting_in_nmi : cpu->depth > 1) {
		/* Emitting another event caused this access, as when the trace clock is a port. */
		miss(OP_MISS_NESTED);
	} else if (!rcu_is_watching() || !cpu_online(raw_smp_processor_id())) {
		miss(OP_MISS_IDLE);
	} else {
		WRITE_ONCE(cpu->reporting_in_nmi, nmi);
		if (access->site->insn.string)
			emit_string(access, cx);
		else
			emit(access, access->ax, ax);
		WRITE_ONCE(cpu->reporting_in_nmi, false);
	}
}

/*
 * Called from copies.S in any context, with interrupts off. @ax and @cx are as the
 * instruction left them. Returns X86_EFLAGS_IF if divert() cleared it, for the caller to
 * restore.
 */
__visible notrace unsigned long op_portio_report(u32 ax, unsigned long cx)
{
	unsigned int outer = raw_cpu_read(cpu_state.depth) - 1;
	const struct access *access = raw_cpu_ptr(cpu_state.accesses) + outer;
	unsigned long irqs_on = access->irqs_on;

	/* divert() turned interrupts off without telling lockdep. */
	if (irqs_on)
		trace_hardirqs_off();
	/* Among code that can be probed, only the idle task may run while RCU is not watching. */
	if (unlikely(outer || access->site->needs_care || in_nmi() || is_idle_task(current)))
		report_with_care(ax, cx);
	else
		emit(access, access->ax, ax);

	barrier();	/* an NMI may reuse the entry from here on */
	raw_cpu_dec(cpu_state.depth);
	if (irqs_on)
		local_irq_enable();
	return irqs_on;
}

bool op_is_copy(unsigned long address)
{
	return address - (unsigned long)op_portio_copies <
	       OP_COPY_ROWS * OP_COPY_ROW_LENGTH * OP_COPY_SIZE;
}

void op_site_prepare(struct op_site *site)
{
	const struct op_insn *insn = &site->insn;
	unsigned int size = insn->width / 2, row = OP_COPY_ROW_DX;

	if (insn->immediate)
		row = insn->port;
	else if (insn->string)
		row = insn->repeated ? OP_COPY_ROW_REPEATED : OP_COPY_ROW_STRING;
	site->copy = (unsigned long)op_portio_copies + OP_COPY_SIZE *
		     (row * OP_COPY_ROW_LENGTH + insn->write * OP_COPY_ROW_LENGTH / 2 + size);
	site->width_letter = "bwl"[size];
	site->value_mask = GENMASK(BITS_PER_BYTE * insn->width - 1, 0);
	site->needs_care = insn->string || op_tp_printk;
	site->probe.pre_handler = insn->string ? divert_string : divert_single;
	site->probe.post_handler = prevent_optimizing;
}
