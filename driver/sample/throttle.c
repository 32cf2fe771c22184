// SPDX-License-Identifier: GPL-2.0
/*
 * Keeps sampling interrupts from taking over a CPU, with a leaky bucket of time.
 *
 * Each sample adds to the CPU's debt the largest of: MIN_GAP, a multiple of what a bare
 * interrupt cost in the self-test, and a multiple of what the handler costs now. The last
 * also leaves time for the reader. The debt drains as time passes. When it exceeds BURST,
 * the counters stop until it has drained. To keep samples cheap, only one in BATCH does
 * this accounting.
 */
#include <linux/ktime.h>
#include <linux/math64.h>
#include <linux/sched.h>

#include "driver/buffer/encode.h"
#include "driver/buffer/stream.h"
#include "driver/kernel/compat.h"
#include "driver/run/backend.h"
#include "driver/sample/throttle.h"
#include "driver/trace/trace.h"

#define BATCH		16
#define MIN_GAP		(10 * NSEC_PER_USEC)
#define INTERRUPT_FACTOR 3
#define HANDLER_FACTOR	8
#define BURST		(5 * NSEC_PER_MSEC)
#define MAX_PAUSE	(200 * NSEC_PER_MSEC)
#define LONGEST_INTERRUPT (500 * NSEC_PER_USEC)
#define MAX_GHZ		5

DEFINE_PER_CPU(struct op_throttle, op_throttles);

/*
 * Writes a THROTTLE or UNTHROTTLE record into the sample ring. The ring allows one
 * producer, so the caller must be the sampling interrupt, or must have stopped this CPU's
 * counters.
 */
static void record(u32 type, const struct op_run *run, u64 time, u32 pause_us, u32 count_factor)
{
	struct op_ring *ring = this_cpu_read(op_channels.rings[OP_SAMPLE_RING]);
	struct op_throttle_record *to = op_ring_reserve(ring, sizeof(*to));
	struct op_origin origin = {
		.pid = current->tgid,
		.tid = current->pid,
		.cpu = smp_processor_id(),
		.time = time,
	};

	if (type == PERF_RECORD_THROTTLE)
		this_cpu_ptr(&op_channels)->stats[OP_STAT_THROTTLED]++;
	if (!to)
		return;
	op_encode_throttle(to, type, &origin, run->events[0].id);
	to->figures = (struct op_throttle_figures){ pause_us, count_factor };
	op_stream_commit(ring, sizeof(*to));
}

void op_throttle_report_external(const struct op_event *event)
{
	if (!event->run->is_selftest && !this_cpu_read(op_throttles.paused))
		record(PERF_RECORD_THROTTLE, event->run, ktime_get_mono_fast_ns(), 0, 0);
}

/*
 * Returns by how much the counts must grow for samples to come @gap apart, with a quarter
 * to spare. They now come @interval apart, and the handler takes @cost for each.
 */
static u32 count_factor(const struct op_event *event, u64 gap, u64 interval, u64 cost)
{
	if (event->run->polled)
		return 0;
	/*
	 * If the CPU did little but take samples, the interval shows only how long one
	 * takes, and the period may be far shorter. Assume the shortest that it can be.
	 */
	if (interval < 2 * (event->run->interrupt_ns + cost))
		interval = min_t(u64, interval, event->period / (event->is_time ? 1 : MAX_GHZ));
	gap = min_t(u64, gap, MAX_PAUSE);
	return max_t(u64, div64_u64(gap + gap / 4, interval ?: 1) + 1, 2);
}

/* Starts the timer that ends the pause. */
static void arm_timer(struct irq_work *work)
{
	struct op_throttle *throttle = container_of(work, struct op_throttle, arm_timer);

	hrtimer_start(&throttle->timer, throttle->debt, HRTIMER_MODE_REL_PINNED_HARD);
}

/* Stops this CPU's counters until its debt has drained. */
static void pause_counters(const struct op_event *event, u32 factor)
{
	struct op_throttle *throttle = this_cpu_ptr(&op_throttles);

	event->run->backend->stop(event->run);
	if (throttle->paused || !throttle->run)
		return;
	throttle->paused = true;
	record(PERF_RECORD_THROTTLE, event->run, throttle->last_check,
	       (u32)throttle->debt / (u32)NSEC_PER_USEC, factor);
	trace_throttle(throttle->debt);
	/*
	 * An NMI cannot start a timer. Elsewhere, do without the irq_work: on a uniprocessor
	 * ARM it waits for the next tick, which would lengthen the pause.
	 */
	if (in_nmi())
		irq_work_queue(&throttle->arm_timer);
	else
		arm_timer(&throttle->arm_timer);
}

/*
 * Whether the CPU does nothing but take interrupts. An interrupt can come to cost far more than
 * it did in the self-test, as when a tracer is switched on or the clock is slowed. Once it
 * outlasts the period, periods are skipped and the interrupted code's registers never change.
 */
static bool is_starved(struct op_throttle *throttle, const struct pt_regs *regs, u64 elapsed)
{
	bool skipped = __this_cpu_read(op_channels.skipped_period), has_work, stood_still;

	if (likely(!skipped && !throttle->may_be_starved) || !regs)
		return false;
	__this_cpu_write(op_channels.skipped_period, false);
	/* An idle CPU has the same registers at every sample too. */
	has_work = !is_idle_task(current) || need_resched();
	stood_still = throttle->may_be_starved && has_work && elapsed < BATCH * LONGEST_INTERRUPT &&
		      !memcmp(&throttle->last_regs, regs, sizeof(*regs));
	throttle->may_be_starved = stood_still || (skipped && has_work);
	throttle->last_regs = *regs;
	return stood_still && skipped;
}

/* Accounts for the last BATCH samples. Runs in the overflow interrupt, which may be an NMI. */
void op_throttle_check(const struct op_event *event, u64 sample_time, const struct pt_regs *regs)
{
	struct op_throttle *throttle = this_cpu_ptr(&op_throttles);
	u64 now = ktime_get_mono_fast_ns();
	u64 cost = now > sample_time ? now - sample_time : 0;
	u64 elapsed = now - throttle->last_check;
	/* Use the smaller of the last two costs: a hypervisor or firmware may have inflated one. */
	u64 gap = max3((u64)MIN_GAP, (u64)INTERRUPT_FACTOR * event->run->interrupt_ns,
		       HANDLER_FACTOR * min(cost, throttle->last_cost));

	throttle->credit = BATCH;
	throttle->last_cost = cost;
	throttle->debt = min_t(u64, throttle->debt + BATCH * gap, MAX_PAUSE);
	/*
	 * Limit how much debt one interval drains. A long interval may be time that a
	 * hypervisor took from this CPU, and would otherwise hide an interrupt storm.
	 */
	throttle->debt -= min3(throttle->debt, elapsed, 2 * BATCH * gap);
	throttle->last_check = now;
	if (is_starved(throttle, regs, elapsed)) {
		/* All the elapsed time was our interrupts', which tells what one costs now. */
		gap = max(gap, INTERRUPT_FACTOR * (elapsed / BATCH));
		throttle->debt = max3(throttle->debt, 2 * BATCH * gap, (u64)BURST + 1);
	}
	if (throttle->debt > BURST)
		pause_counters(event, count_factor(event, gap, elapsed / BATCH, cost));
}

/* A whole batch within one reading of the clock means that the reading cannot finish. */
void op_throttle_charge_blind(const struct op_event *event)
{
	struct op_throttle *throttle = this_cpu_ptr(&op_throttles);

	if (throttle->blind_credit != throttle->credit)
		throttle->blind_samples = 0;
	throttle->blind_credit = throttle->credit;
	if (++throttle->blind_samples % BATCH)
		return;
	throttle->debt = max_t(u64, throttle->debt, BURST);
	pause_counters(event, INTERRUPT_FACTOR);
}

static void start_afresh(struct op_throttle *throttle)
{
	throttle->credit = BATCH;
	throttle->paused = false;
	throttle->may_be_starved = false;
	throttle->debt = 0;
	throttle->last_check = ktime_get_mono_fast_ns();
	throttle->run->backend->start(throttle->run);
}

static enum hrtimer_restart resume(struct hrtimer *timer)
{
	struct op_throttle *throttle = container_of(timer, struct op_throttle, timer);

	if (throttle->run) {
		record(PERF_RECORD_UNTHROTTLE, throttle->run, ktime_get_mono_fast_ns(), 0, 0);
		start_afresh(throttle);
	}
	return HRTIMER_NORESTART;
}

void op_throttle_start(const struct op_run *run)
{
	struct op_throttle *throttle = this_cpu_ptr(&op_throttles);

	throttle->last_cost = 0;
	throttle->run = run;
	start_afresh(throttle);
}

void op_throttle_stop(void)
{
	const struct op_run *run = this_cpu_xchg(op_throttles.run, NULL);

	if (run)
		run->backend->stop(run);
}

void op_throttle_sync(unsigned int cpu)
{
	struct op_throttle *throttle = per_cpu_ptr(&op_throttles, cpu);

	irq_work_sync(&throttle->arm_timer);
	hrtimer_cancel(&throttle->timer);
}

void op_throttle_init(void)
{
	struct op_throttle *throttle;
	int cpu;

	for_each_possible_cpu(cpu) {
		throttle = per_cpu_ptr(&op_throttles, cpu);
		throttle->arm_timer = IRQ_WORK_INIT_HARD(arm_timer);
		hrtimer_setup(&throttle->timer, resume, CLOCK_MONOTONIC,
			      HRTIMER_MODE_REL_PINNED_HARD);
	}
}
