// SPDX-License-Identifier: GPL-2.0
/* Gives each event a counter, and keeps perf and the NMI watchdog off all of them. */
#include <linux/bitops.h>
#include <asm/nmi.h>

#include "arch/x86/pmu.h"

static struct op_event *hardest_to_place(struct op_run *run, unsigned long placed, u64 free)
{
	struct op_event *event, *hardest = NULL;
	unsigned int choices, fewest = UINT_MAX;

	op_for_each_event(event, run) {
		choices = hweight64(op_x86_pmu.counters_for(event) & free);
		if (!(placed & BIT(event->index)) && choices < fewest) {
			fewest = choices;
			hardest = event;
		}
	}
	return hardest;
}

int op_x86_assign_counters(struct op_run *run)
{
	unsigned long placed = 0;
	struct op_event *event;
	u64 free = ~0ULL, fit;

	op_for_each_event(event, run)
		if (!op_x86_pmu.counters_for(event))
			return op_refuse(run, -EOPNOTSUPP,
					 "only the kernel's own driver knows which counters can count %s",
					 event->name);

	while ((event = hardest_to_place(run, placed, free))) {
		fit = op_x86_pmu.counters_for(event) & free;
		if (!fit)
			return op_refuse(run, -EINVAL,
					 "there are more events than counters; none that can count %s is left of the %u general and %u fixed ones",
					 event->name, op_x86_pmu.nr_general, op_x86_pmu.nr_fixed);
		/*
		 * Take the highest: it is a fixed counter, or the one that the fewest
		 * events can use.
		 */
		event->counter = fls64(fit) - 1;
		free &= ~BIT_ULL(event->counter);
		placed |= BIT(event->index);
	}
	return 0;
}

static void unreserve_below(unsigned int counter)
{
	while (counter--) {
		release_perfctr_nmi(op_x86_counter_msr(counter));
		release_evntsel_nmi(op_x86_select_msr(counter));
	}
}

static bool reserve(unsigned int counter)
{
	if (!reserve_evntsel_nmi(op_x86_select_msr(counter)))
		return false;
	if (reserve_perfctr_nmi(op_x86_counter_msr(counter)))
		return true;
	release_evntsel_nmi(op_x86_select_msr(counter));
	return false;
}

/* Reserves all general counters, even unused ones, because perf also takes all or none. */
int op_x86_reserve(struct op_run *run)
{
	unsigned int counter;

	for (counter = 0; counter < op_x86_pmu.nr_general; counter++) {
		if (reserve(counter))
			continue;
		unreserve_below(counter);
		return op_refuse(run, -EBUSY,
				 "the NMI watchdog or another user of perf holds the counters; writing 0 to /proc/sys/kernel/nmi_watchdog ends the first");
	}
	return 0;
}

void op_x86_unreserve(void)
{
	unreserve_below(op_x86_pmu.nr_general);
}
