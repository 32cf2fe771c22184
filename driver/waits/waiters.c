// SPDX-License-Identifier: GPL-2.0
/*
 * Times every wait, and takes the stacks of as many as a budget allows.
 *
 * A stack can be read only as its thread leaves the CPU, when nobody knows how long the wait will
 * be. Skipping waits at random would therefore often miss the one long wait among many short ones.
 * Instead, a wait whose stack is not taken adds its time to the thread's site for the same place.
 * No time is lost, and a place that is rarely used still gets its own stack.
 */
#include <linux/hash.h>
#include <linux/ktime.h>
#include <linux/sched.h>
#include <linux/spinlock.h>

#include "driver/waits/wait_pool.h"
#include "driver/waits/wait_site.h"
#include "driver/waits/waiters.h"

#define BUCKET_BITS	8
#define MAX_SITES	16
/* Each stack adds to its CPU's debt: a multiple of the time that it took, within these bounds. */
#define COST_FACTOR	32
/* A stack for a site that has one already tells less, and is charged this many times. */
#define RENEWAL_FACTOR	4
#define MIN_CHARGE	NSEC_PER_MSEC
#define MAX_CHARGE	(20 * NSEC_PER_MSEC)
/* The debt drains as time passes. Above the first limit, only new sites get stacks. */
#define RENEWAL_DEBT	(200 * NSEC_PER_MSEC)
#define MAX_DEBT	(600 * NSEC_PER_MSEC)
/* Nearly every sleep ends with a brief wait for the CPU. Those are gathered into fewer samples. */
#define MIN_REPORTED	(100 * NSEC_PER_USEC)
/* A wait that goes on is reported again after a second for each so many bytes of its sample. */
#define BYTES_A_SECOND	2048

struct waiter {
	struct waiter *next;
	const struct task_struct *task;	/* only compared */
	struct op_wait_site *sites;	/* the latest first; that is where it waits, if it does */
	u64 since;
	enum op_wait kind;
	bool is_waiting;
};

static struct bucket {
	raw_spinlock_t lock;
	struct waiter *waiters;
} buckets[1 << BUCKET_BITS];

static DEFINE_PER_CPU(u64, debt_paid_at);

static struct bucket *bucket_of(const struct task_struct *task)
{
	return &buckets[hash_ptr(task, BUCKET_BITS)];
}

static struct waiter **find_waiter(struct bucket *bucket, const struct task_struct *task)
{
	struct waiter **link = &bucket->waiters;

	while (*link && (*link)->task != task)
		link = &(*link)->next;
	return link;
}

/* Another CPU may have read the clock later than this one, and taken the lock first. */
static void add_time(struct waiter *waiter, u64 now)
{
	if (!waiter->is_waiting || now <= waiter->since)
		return;
	waiter->sites->waited[waiter->kind] += now - waiter->since;
	waiter->since = now;
}

/* Finds the site of @place, and moves it to the front. Unless @exact, the callers may differ. */
static struct op_wait_site *find_site(struct waiter *waiter, struct op_wait_place place, bool exact)
{
	struct op_wait_site *site, **link;

	for (link = &waiter->sites; (site = *link); link = &site->next) {
		if (site->place.registers != place.registers ||
		    (exact && site->place.callers != place.callers))
			continue;
		*link = site->next;
		site->next = waiter->sites;
		waiter->sites = site;
		break;
	}
	return site;
}

static void remove_site(struct op_wait_site **link, const struct op_run *run)
{
	struct op_wait_site *site = *link;

	*link = site->next;
	op_wait_site_free(site, run);
}

static struct op_wait_site *add_site(struct waiter *waiter, struct op_wait_place place,
				     const struct op_run *run)
{
	struct op_wait_site *site = op_wait_alloc(), **link = &waiter->sites;
	int count;

	BUILD_BUG_ON(sizeof(*site) > OP_WAIT_BLOCK_SIZE || sizeof(*waiter) > OP_WAIT_BLOCK_SIZE);
	if (!site)
		return NULL;
	site->place = place;
	site->pid = current->tgid;
	site->tid = current->pid;
	site->next = waiter->sites;
	waiter->sites = site;
	for (count = 0; *link && count < MAX_SITES; count++)
		link = &(*link)->next;
	if (*link)
		remove_site(link, run);
	return site;
}

static bool can_afford(u64 now, u64 debt)
{
	return __this_cpu_read(debt_paid_at) < now + debt;
}

static void charge(u64 start, bool is_renewal)
{
	u64 cost = COST_FACTOR * (is_renewal ? RENEWAL_FACTOR : 1) * (ktime_get_mono_fast_ns() - start);

	__this_cpu_write(debt_paid_at, max(__this_cpu_read(debt_paid_at), start) +
				       clamp_t(u64, cost, MIN_CHARGE, MAX_CHARGE));
}

/* Puts the site for a wait that begins @now at the front. Returns false without memory. */
static bool choose_site(struct waiter *waiter, struct op_wait_place place, const struct op_run *run,
			u64 now, unsigned long scheduler, bool is_nested)
{
	struct op_wait_site *site = find_site(waiter, place, true);

	if (can_afford(now, site ? RENEWAL_DEBT : MAX_DEBT)) {
		bool is_renewal = site, is_taken;

		site = site ?: add_site(waiter, place, run);
		is_taken = site && op_wait_site_take_stack(site, run, scheduler, is_nested);
		charge(now, is_renewal);
		if (is_taken)
			return true;
	}
	__this_cpu_inc(op_channels.stats[OP_STAT_WAIT_THINNED]);
	return site || find_site(waiter, place, false) || find_site(waiter, OP_UNKNOWN_PLACE, true) ||
	       add_site(waiter, OP_UNKNOWN_PLACE, run);
}

void op_waiter_leaves(const struct op_run *run, enum op_wait kind, u64 now, unsigned long scheduler,
		      bool is_nested)
{
	struct op_wait_place place = kind == OP_WAIT_ASLEEP ? op_wait_place_here() : OP_PREEMPTED_PLACE;
	struct bucket *bucket = bucket_of(current);
	struct waiter *waiter, **link;

	__this_cpu_inc(op_channels.stats[OP_STAT_WAIT_SEEN]);
	raw_spin_lock(&bucket->lock);
	link = find_waiter(bucket, current);
	if (!*link)
		*link = op_wait_alloc();
	waiter = *link;
	if (waiter)
		waiter->task = current;
	if (waiter && choose_site(waiter, place, run, now, scheduler, is_nested)) {
		waiter->sites->was_used = true;
		waiter->is_waiting = true;
		waiter->kind = kind;
		waiter->since = now;
	} else {
		op_wait_lose(run, kind);
	}
	raw_spin_unlock(&bucket->lock);
}

void op_waiter_wakes(const struct task_struct *task)
{
	struct bucket *bucket = bucket_of(task);
	struct waiter *waiter;
	unsigned long flags;

	raw_spin_lock_irqsave(&bucket->lock, flags);
	waiter = *find_waiter(bucket, task);
	if (waiter && waiter->is_waiting) {
		add_time(waiter, ktime_get_mono_fast_ns());
		waiter->kind = OP_WAIT_RUNNABLE;
	}
	raw_spin_unlock_irqrestore(&bucket->lock, flags);
}

void op_waiter_runs(const struct op_run *run, const struct task_struct *task, u64 now)
{
	struct bucket *bucket = bucket_of(task);
	struct waiter *waiter;

	raw_spin_lock(&bucket->lock);
	waiter = *find_waiter(bucket, task);
	if (waiter && waiter->is_waiting) {
		add_time(waiter, now);
		waiter->is_waiting = false;
		if (waiter->sites->is_fresh)
			op_wait_site_report(waiter->sites, run, MIN_REPORTED);
	}
	raw_spin_unlock(&bucket->lock);
}

static void remove_waiter(struct waiter **link, const struct op_run *run)
{
	struct waiter *waiter = *link;

	while (waiter->sites)
		remove_site(&waiter->sites, run);
	*link = waiter->next;
	op_wait_free(waiter);
}

void op_waiter_forget(const struct op_run *run)
{
	struct bucket *bucket = bucket_of(current);
	struct waiter **link;
	unsigned long flags;

	raw_spin_lock_irqsave(&bucket->lock, flags);
	link = find_waiter(bucket, current);
	if (*link)
		remove_waiter(link, run);
	raw_spin_unlock_irqrestore(&bucket->lock, flags);
}

/* Also removes the sites that have had no wait since the last call. */
static void report_sites(struct waiter *waiter, const struct op_run *run)
{
	struct op_wait_site *site, **link = &waiter->sites;

	add_time(waiter, ktime_get_mono_fast_ns());
	while ((site = *link)) {
		bool goes_on = waiter->is_waiting && site == waiter->sites;
		bool is_quiet = goes_on && !site->was_used;

		op_wait_site_report(site, run, 1 + (is_quiet ? (u64)(site->size / BYTES_A_SECOND) * NSEC_PER_SEC : 0));
		if (!goes_on && !site->was_used && !site->waited[OP_WAIT_ASLEEP] &&
		    !site->waited[OP_WAIT_RUNNABLE]) {
			remove_site(link, run);
			continue;
		}
		site->was_used = false;
		link = &site->next;
	}
}

void op_waiters_report(const struct op_run *run)
{
	struct bucket *bucket;
	struct waiter **link;

	for (bucket = buckets; bucket < buckets + ARRAY_SIZE(buckets); bucket++) {
		if (!READ_ONCE(bucket->waiters))
			continue;
		raw_spin_lock_irq(&bucket->lock);
		for (link = &bucket->waiters; *link;) {
			report_sites(*link, run);
			if ((*link)->sites)
				link = &(*link)->next;
			else
				remove_waiter(link, run);
		}
		raw_spin_unlock_irq(&bucket->lock);
		cond_resched();
	}
}

void op_waiters_finish(const struct op_run *run, u64 end)
{
	struct bucket *bucket;

	for (bucket = buckets; bucket < buckets + ARRAY_SIZE(buckets); bucket++) {
		while (bucket->waiters) {
			raw_spin_lock_irq(&bucket->lock);
			add_time(bucket->waiters, end);
			remove_waiter(&bucket->waiters, run);
			raw_spin_unlock_irq(&bucket->lock);
			cond_resched();
		}
	}
}

void op_waiters_init(void)
{
	struct bucket *bucket;

	for (bucket = buckets; bucket < buckets + ARRAY_SIZE(buckets); bucket++)
		raw_spin_lock_init(&bucket->lock);
}
