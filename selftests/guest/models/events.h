/* SPDX-License-Identifier: GPL-2.0 */
/* Opens perf events on this thread. The guest runs at --icount=1: two cycles an instruction. */
#ifndef OPROFILE_MODELS_EVENTS_H
#define OPROFILE_MODELS_EVENTS_H

#include <linux/perf_event.h>
#include <stdbool.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include "kselftest_harness.h"
#include "selftests/workloads/workload.h"

#define CYCLES		hardware_event(PERF_COUNT_HW_CPU_CYCLES)
#define INSTRUCTIONS	hardware_event(PERF_COUNT_HW_INSTRUCTIONS)
#define BRANCHES	hardware_event(PERF_COUNT_HW_BRANCH_INSTRUCTIONS)

/* Counts are only near the workload's own, since they include timer ticks and perf's work. */
#define EXPECT_NEAR(wanted, expression, percent) do {			\
	long long seen = (expression), exact = (wanted);		\
									\
	EXPECT_LE(llabs(seen - exact) * 100, exact * (percent))		\
		TH_LOG("%s is %lld, not %lld", #expression, seen, exact); \
} while (0)

/* The linker gives the bounds of sampling.c's sections. */
extern const char __start_heavy[], __stop_heavy[], __start_light[], __stop_light[];

static inline struct perf_event_attr hardware_event(__u64 config)
{
	return (struct perf_event_attr){
		.type = PERF_TYPE_HARDWARE,
		.size = sizeof(struct perf_event_attr),
		.config = config,
		.disabled = 1,
	};
}

static inline int try_open(struct perf_event_attr attr, pid_t pid, int leader)
{
	return syscall(SYS_perf_event_open, &attr, pid, pid < 0 ? 0 : -1, leader, 0);
}

static inline int open_event(struct perf_event_attr attr)
{
	int event = try_open(attr, 0, -1);

	if (event < 0)
		err(1, "perf_event_open");
	return event;
}

static inline void run_with(int event, void (*work)(void))
{
	ioctl(event, PERF_EVENT_IOC_ENABLE, 0);
	work();
	ioctl(event, PERF_EVENT_IOC_DISABLE, 0);
}

static inline long long read_count(int event)
{
	long long count;

	if (read(event, &count, sizeof(count)) != sizeof(count))
		err(1, "reading a counter");
	return count;
}

static inline bool target_is(const char *name)
{
	const char *target = getenv("OP_TARGET");

	return target && !strcmp(target, name);
}

static inline void set_switch(const char *name, int value)
{
	char command[64];

	snprintf(command, sizeof(command), "pmu-fault %s %d", name, value);
	if (system(command))
		errx(1, "'%s' failed", command);
}

#endif /* OPROFILE_MODELS_EVENTS_H */
