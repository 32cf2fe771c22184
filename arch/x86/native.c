// SPDX-License-Identifier: GPL-2.0
/*
 * The native back end for x86: programs the counter MSRs, and handles their NMI. A
 * counter is loaded with a negative value, and overflows when it reaches 0.
 */
#include <linux/jiffies.h>
#include <linux/kprobes.h>
#include <asm/apic.h>
#include <asm/msr.h>
#include <asm/nmi.h>
#include <asm/perf_event.h>

#include "arch/x86/vendors.h"
#include "driver/kernel/compat.h"
#include "driver/run/arch.h"
#include "driver/sample/sample.h"
#include "driver/trace/trace.h"

#define NMI_NAME	"oprofile"
/* An NMI can arrive after its overflow was handled. It is accepted as ours for this long. */
#define LATE_NMI_WINDOW	(HZ / 10)

/* Each fixed counter's four bits in the control register. */
#define FIXED_KERNEL	0x1
#define FIXED_USER	0x2
#define FIXED_INTERRUPT	0x8

/*
 * MSR accesses that emit a trace event. They bypass the paravirtual calls, which cost
 * more than the access itself; paravirtual guests cannot use this back end anyway.
 */
#define read_pmu(name, index, msr) ({						\
	u64 __value = __rdmsr(msr);						\
										\
	trace_pmu_read(name, index, __value, _THIS_IP_);			\
	__value;								\
})

#define write_pmu(name, index, msr, value) do {					\
	u64 __value = (value);							\
										\
	native_wrmsrq(msr, __value);						\
	trace_pmu_write(name, index, __value, _THIS_IP_);			\
} while (0)

#define read_select(n)		read_pmu("EVTSEL", n, op_x86_select_msr(n))
#define write_select(n, value)	write_pmu("EVTSEL", n, op_x86_select_msr(n), value)
#define read_fixed_control()	read_pmu("FIXED_CTR_CTRL", -1, MSR_CORE_PERF_FIXED_CTR_CTRL)
#define write_fixed_control(v)	write_pmu("FIXED_CTR_CTRL", -1, MSR_CORE_PERF_FIXED_CTR_CTRL, v)
#define read_global_control()	read_pmu("GLOBAL_CTRL", -1, op_x86_pmu.global_control)
#define write_global_control(v)	write_pmu("GLOBAL_CTRL", -1, op_x86_pmu.global_control, v)
#define read_global_status()	read_pmu("GLOBAL_STATUS", -1, op_x86_pmu.global_status)
#define clear_global_status(v)	write_pmu("GLOBAL_STATUS_CLR", -1, op_x86_pmu.global_clear, v)

struct counter {
	const struct op_event *event;
	u64 mask;
	u64 bit;		/* in the global registers */
	u64 polled;		/* the value at the last poll */
	u32 msr;
	unsigned int number;	/* among the general or the fixed ones */
	bool fixed;
};

struct x86_cpu {
	bool interrupting;	/* the counters are on, and raise NMIs */
	bool owes_nmi;
	unsigned long owed_since;
	struct counter *end, *end_of_sampled;	/* those that only count come last */
	struct counter counters[X86_MAX_GENERAL + X86_MAX_FIXED];
	u64 used;

	u64 saved_selects[X86_MAX_GENERAL];
	u64 saved_fixed_control, saved_global_control;
	u32 saved_lvt;
};

static DEFINE_PER_CPU(struct x86_cpu, x86_cpus);

#define for_each_counter(counter, cpu) \
	for (counter = (cpu)->counters; counter < (cpu)->end; counter++)

#define for_each_sampled_counter(counter, cpu) \
	for (counter = (cpu)->counters; counter < (cpu)->end_of_sampled; counter++)

#define COUNTER_NAME(counter)	((counter)->fixed ? "FIXED_CTR" : "CTR")
#define read_count(counter)	read_pmu(COUNTER_NAME(counter), (counter)->number, (counter)->msr)
/* A write to an Intel general counter sign-extends 32 bits. OP_MAX_PERIOD keeps within that. */
#define write_count(counter, value) \
	write_pmu(COUNTER_NAME(counter), (counter)->number, (counter)->msr, \
		  (value) & (counter)->mask)

static bool has_overflowed(const struct counter *counter, u64 count)
{
	return count <= counter->mask >> 1;
}

/* This cannot use apic_write(), because its static call is not exported. */
static __always_inline void write_lvt(u32 value)
{
	apic->write(APIC_LVTPC, value);
	trace_pmu_write("LVTPC", -1, value, _THIS_IP_);
}

/*
 * Returns the value to load into a counter that has counted @count events since it
 * overflowed. The next overflow then comes one period after the last, so interrupt
 * latency does not reduce the number of samples. If that moment is past or very close, it
 * comes one period from now instead.
 */
static __always_inline long next_count(unsigned long count, u32 period)
{
	if (likely(count < period - period / 8))
		return count - period;
	op_note_skipped_period();
	return -(long)period;
}

/*
 * NMI context. Rearms the counters that have overflowed, and returns their bits. It judges
 * by their values and not by the global status: while Intel PT is in use, perf's handler
 * runs before ours and clears every flag.
 */
static __always_inline u64 take_overflows(const struct x86_cpu *cpu)
{
	const struct counter *counter;
	u64 overflows = 0, count;

	if (op_x86_pmu.global_clear)
		clear_global_status(cpu->used);
	for_each_sampled_counter(counter, cpu) {
		count = read_count(counter);
		if (!has_overflowed(counter, count))
			continue;
		write_count(counter, next_count(count, op_next_period(counter->event)));
		overflows |= counter->bit;
	}
	return overflows;
}

static __always_inline void expect_late_nmi(struct x86_cpu *cpu)
{
	WRITE_ONCE(cpu->owed_since, jiffies);
	WRITE_ONCE(cpu->owes_nmi, true);
}

/*
 * NMI context. Takes the overflows that happened while the handler ran. Each may already
 * have raised another NMI, which will then find nothing to do.
 */
static __always_inline u64 look_again(struct x86_cpu *cpu)
{
	u64 overflows = 0;

	if (!cpu->interrupting)
		return 0;
	if (op_x86_pmu.global_status ? read_global_status() & cpu->used :
				       op_x86_pmu.masks_on_delivery)
		overflows = take_overflows(cpu);
	if (unlikely(overflows))
		expect_late_nmi(cpu);
	return overflows;
}

/*
 * Decides about an NMI for which no counter has overflowed. It is claimed only if a late
 * one is expected, since claiming every NMI would hide those of other sources.
 */
static int claim_late_nmi(struct x86_cpu *cpu)
{
	bool ours = cpu->owes_nmi && jiffies - cpu->owed_since <= LATE_NMI_WINDOW;

	cpu->owes_nmi = ours && op_x86_pmu.late_nmis;
	return ours ? NMI_HANDLED : NMI_DONE;
}

/*
 * Runs for every NMI, with the counters still counting. Intel masks the counter interrupt
 * when it delivers one, and drops any that come while it is masked. So the counters must
 * be checked once more after unmasking. AMD's hardware does not mask, so there each
 * overflow raises its own NMI.
 */
static int x86_nmi(unsigned int type, struct pt_regs *regs)
{
	struct x86_cpu *cpu = this_cpu_ptr(&x86_cpus);
	const struct counter *counter;
	int handled = 0;
	u64 overflows;

	if (likely(cpu->interrupting)) {
		overflows = take_overflows(cpu);
		if (op_x86_pmu.masks_on_delivery)
			write_lvt(APIC_DM_NMI);
		do {
			for_each_sampled_counter(counter, cpu) {
				if (!(overflows & counter->bit))
					continue;
				op_sample(counter->event, regs, 0);
				handled++;
			}
			overflows = look_again(cpu);
		} while (unlikely(overflows));
	}
	if (unlikely(!handled))
		return claim_late_nmi(cpu);
	if (op_x86_pmu.late_nmis)
		expect_late_nmi(cpu);
	return handled;
}
NOKPROBE_SYMBOL(x86_nmi);

static u64 select_for(const struct op_event *event)
{
	u8 unwanted = op_hardware_filter(event);

	return op_arch_raw_config(event) | ARCH_PERFMON_EVENTSEL_ENABLE |
	       (unwanted & PERF_RECORD_MISC_KERNEL ? 0 : ARCH_PERFMON_EVENTSEL_OS) |
	       (unwanted & PERF_RECORD_MISC_USER ? 0 : ARCH_PERFMON_EVENTSEL_USR) |
	       (op_interrupts(event) ? ARCH_PERFMON_EVENTSEL_INT : 0);
}

static u64 fixed_control_for(const struct counter *counter)
{
	u64 select = select_for(counter->event);
	u64 bits = (select & ARCH_PERFMON_EVENTSEL_OS ? FIXED_KERNEL : 0) |
		   (select & ARCH_PERFMON_EVENTSEL_USR ? FIXED_USER : 0) |
		   (select & ARCH_PERFMON_EVENTSEL_INT ? FIXED_INTERRUPT : 0);

	return bits << 4 * counter->number;
}

static void x86_stop(const struct op_run *run)
{
	struct x86_cpu *cpu = this_cpu_ptr(&x86_cpus);
	const struct counter *counter;

	if (op_x86_pmu.global_control)
		write_global_control(0);
	for_each_counter(counter, cpu)
		if (!counter->fixed)
			write_select(counter->number, 0);
	if (cpu->used >> X86_FIRST_FIXED)
		write_fixed_control(0);
	/* Expect the late NMI only now: while the counters ran, an NMI could have used this up. */
	expect_late_nmi(cpu);
	WRITE_ONCE(cpu->interrupting, false);
	if (op_x86_pmu.global_clear)
		clear_global_status(cpu->used);
}

static void x86_start(const struct op_run *run)
{
	struct x86_cpu *cpu = this_cpu_ptr(&x86_cpus);
	const struct counter *counter;
	u64 fixed_control = 0;

	if (op_x86_pmu.global_clear)
		clear_global_status(cpu->used);
	if (!run->polled) {
		for_each_sampled_counter(counter, cpu)
			if (has_overflowed(counter, read_count(counter)))
				write_count(counter, next_count(0, counter->event->period));
		write_lvt(APIC_DM_NMI);
		WRITE_ONCE(cpu->interrupting, true);
	}
	for_each_counter(counter, cpu) {
		if (counter->fixed)
			fixed_control |= fixed_control_for(counter);
		else
			write_select(counter->number, select_for(counter->event));
	}
	if (fixed_control)
		write_fixed_control(fixed_control);
	if (op_x86_pmu.global_control)
		write_global_control(cpu->used);
	/*
	 * An NMI from the first counter may have throttled this CPU before the last
	 * counter was enabled above. Stop again, so that none is left running.
	 */
	if (!run->polled && !READ_ONCE(cpu->interrupting))
		x86_stop(run);
}

static bool is_enabled(const struct counter *counter)
{
	if (op_x86_pmu.global_control && !(read_global_control() & counter->bit))
		return false;
	if (counter->fixed)
		return read_fixed_control() & fixed_control_for(counter);
	return read_select(counter->number) & ARCH_PERFMON_EVENTSEL_ENABLE;
}

/*
 * Some KVM hosts mask LVTPC on delivery in AMD guests too, and the first NMI is then the
 * last. Unmasking costs an exit to the hypervisor, so begin only when it proves necessary.
 */
static void notice_masking(const struct op_run *run)
{
	if (!op_x86_is_amd() || !this_cpu_read(x86_cpus.interrupting) ||
	    !(apic->read(APIC_LVTPC) & APIC_LVT_MASKED))
		return;
	WRITE_ONCE(op_x86_pmu.masks_on_delivery, true);
	x86_start(run);
}

static unsigned long x86_overdue(const struct op_run *run)
{
	const struct x86_cpu *cpu = this_cpu_ptr(&x86_cpus);
	const struct counter *counter;
	unsigned long overdue = 0;

	notice_masking(run);
	for_each_counter(counter, cpu)
		if (!is_enabled(counter) ||
		    (op_interrupts(counter->event) && has_overflowed(counter, read_count(counter))))
			overdue |= BIT(counter->event->index);
	return overdue;
}

static u32 x86_read(const struct op_event *event)
{
	struct x86_cpu *cpu = this_cpu_ptr(&x86_cpus);
	struct counter *counter = cpu->counters;
	u64 before;

	while (counter->event != event)
		counter++;
	before = counter->polled;
	counter->polled = read_count(counter);
	return min_t(u64, (counter->polled - before) & counter->mask, U32_MAX);
}

/* Returns false if a counter is already on. We hold the reservation, so that is firmware's. */
static bool save_registers(struct x86_cpu *cpu)
{
	u64 enabled = 0;
	unsigned int n;

	for (n = 0; n < op_x86_pmu.nr_general; n++) {
		cpu->saved_selects[n] = read_select(n);
		enabled |= cpu->saved_selects[n] & ARCH_PERFMON_EVENTSEL_ENABLE;
	}
	if (op_x86_pmu.nr_fixed) {
		cpu->saved_fixed_control = read_fixed_control();
		enabled |= cpu->saved_fixed_control & 0x1111 * (FIXED_KERNEL | FIXED_USER);
	}
	if (op_x86_pmu.global_control)
		cpu->saved_global_control = read_global_control();
	cpu->saved_lvt = apic->read(APIC_LVTPC);
	return !enabled;
}

/*
 * On Nehalem and Westmere, a counter may miscount a newly programmed event unless these
 * events have first run on all four counters (errata AAK100, AAP53 and BD53).
 */
static void run_dummy_events(const struct x86_cpu *cpu)
{
	static const u8 codes[] = { 0xb5, 0xd2, 0xb1, 0xb1 };
	unsigned int n;

	write_global_control(0);
	for (n = 0; n < ARRAY_SIZE(codes); n++) {
		write_select(n, codes[n] | ARCH_PERFMON_EVENTSEL_ENABLE |
				ARCH_PERFMON_EVENTSEL_OS | ARCH_PERFMON_EVENTSEL_USR);
		write_pmu("CTR", n, op_x86_counter_msr(n), 0);
	}
	write_global_control(GENMASK(ARRAY_SIZE(codes) - 1, 0));
	write_global_control(0);
	for (n = 0; n < ARRAY_SIZE(codes); n++) {
		write_select(n, cpu->saved_selects[n]);
		write_pmu("CTR", n, op_x86_counter_msr(n), 0);
	}
}

static void add_counter(struct x86_cpu *cpu, const struct op_event *event)
{
	struct counter *counter = cpu->end++;
	bool fixed = event->counter >= X86_FIRST_FIXED;

	*counter = (struct counter){
		.event = event,
		.mask = fixed ? op_x86_pmu.fixed_mask : op_x86_pmu.general_mask,
		.bit = BIT_ULL(event->counter),
		.msr = op_x86_counter_msr(event->counter),
		.number = event->counter % X86_FIRST_FIXED,
		.fixed = fixed,
	};
	if (!event->counts_only)
		cpu->end_of_sampled = cpu->end;
	cpu->used |= counter->bit;
	write_count(counter, 0);
}

static int x86_attach(struct op_run *run, unsigned long *events)
{
	struct x86_cpu *cpu = this_cpu_ptr(&x86_cpus);
	const struct op_event *event;

	if (!save_registers(cpu))
		return op_refuse(run, -EBUSY, "firmware is using the counters of CPU %d",
				 smp_processor_id());
	if (op_x86_pmu.needs_dummy_events)
		run_dummy_events(cpu);
	cpu->end = cpu->counters;
	cpu->end_of_sampled = cpu->counters;
	cpu->used = 0;
	op_for_each_event(event, run)
		if (*events & BIT(event->index))
			add_counter(cpu, event);
	return 0;
}

static void x86_detach(const struct op_run *run)
{
	const struct x86_cpu *cpu = this_cpu_ptr(&x86_cpus);
	const struct counter *counter;

	for_each_counter(counter, cpu) {
		write_count(counter, 0);
		if (!counter->fixed)
			write_select(counter->number, cpu->saved_selects[counter->number]);
	}
	if (op_x86_pmu.nr_fixed)
		write_fixed_control(cpu->saved_fixed_control);
	if (op_x86_pmu.global_control)
		write_global_control(cpu->saved_global_control);
	/* After a reset LVTPC has vector 0, and writing that back would raise an APIC error. */
	write_lvt(cpu->saved_lvt & APIC_DM_NMI ? cpu->saved_lvt : APIC_DM_NMI | APIC_LVT_MASKED);
}

static int x86_claim(struct op_run *run)
{
	int err;

	if (op_x86_pmu.unsafe)
		return op_refuse(run, -EOPNOTSUPP, "%s", op_x86_pmu.unsafe);
	err = op_x86_reserve(run);
	if (err)
		return err;
	err = op_x86_assign_counters(run);
	if (!err && register_nmi_handler(NMI_LOCAL, x86_nmi, 0, NMI_NAME))
		err = op_refuse(run, -EBUSY, "the NMI handler cannot be registered");
	if (err)
		op_x86_unreserve();
	return err;
}

static void x86_release(const struct op_run *run)
{
	unregister_nmi_handler(NMI_LOCAL, NMI_NAME);
	op_x86_unreserve();
}

const struct op_backend op_x86_backend = {
	.choice		= OP_NATIVE,
	.claim		= x86_claim,
	.release	= x86_release,
	.attach		= x86_attach,
	.detach		= x86_detach,
	.start		= x86_start,
	.stop		= x86_stop,
	.overdue	= x86_overdue,
	.read		= x86_read,
};
