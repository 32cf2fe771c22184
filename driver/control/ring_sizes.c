// SPDX-License-Identifier: GPL-2.0
/*
 * Chooses the sizes of a run's rings. A size that the user named is used or refused. The
 * others begin at what suits the run's samples, and shrink to fit the available memory.
 */
#include <linux/log2.h>
#include <linux/math64.h>
#include <linux/sizes.h>

#include "driver/buffer/encode.h"
#include "driver/control/ring_sizes.h"
#include "driver/kernel/memory.h"

/* Bytes of side-band ring for each unit of buffer_size. The default holds over 1,000 execs. */
#define SIDEBAND_BYTES		16
/* Samples with call graphs are larger than flat ones, so their default ring is too. */
#define CALLCHAIN_SCALE		4
#define STACK_COPY_SCALE	16
/* With table unwinding, each ring has this size while samples come at most this often. */
#define TABLE_RING_BYTES	SZ_512K
#define TABLE_MIN_PERIOD	400000
/* Rings shrink until they take at most this fraction of the available memory. */
#define DEFAULT_SHARE		4
/* No ring shrinks below this many bytes, or this many of its largest records. */
#define MIN_BYTES		SZ_32K
#define MIN_RECORDS		3

static bool samples_slowly(const struct op_run *run)
{
	const struct op_event *event;

	op_for_each_event(event, run)
		if (event->period < TABLE_MIN_PERIOD)
			return false;
	return true;
}

static unsigned long sample_bytes(const struct op_run *run, const struct op_size *size)
{
	/* With table unwinding, copies for want of a rule wake the reader, so few pile up. */
	bool by_table = run->table_unwind == OP_TABLE_ON;
	unsigned long scale = run->stack_size && !by_table ? STACK_COPY_SCALE :
			      run->depth ? CALLCHAIN_SCALE : 1;

	if (size->named)
		return size->value * sizeof(struct op_sample_record);
	/* Without the hook on mappings, the handler uses no rules and copies every stack. */
	if (by_table && samples_slowly(run) && IS_ENABLED(CONFIG_KRETPROBES) &&
	    IS_ENABLED(CONFIG_TRACEPOINTS))
		return TABLE_RING_BYTES;
	return max(size->value, scale * OP_DEFAULT_CPU_BUFFER_SIZE) * sizeof(struct op_sample_record);
}

static unsigned long sideband_bytes(const struct op_run *run, const struct op_size *size)
{
	if (run->table_unwind == OP_TABLE_ON && !size->named)
		return TABLE_RING_BYTES;
	return size->value * SIDEBAND_BYTES;
}

static struct op_ring_shape shape_for(unsigned long bytes, unsigned int max_record)
{
	return (struct op_ring_shape){
		.size = roundup_pow_of_two(max(bytes, 2UL * max_record)),
		.max_record = max_record,
	};
}

static u64 total_size(const struct op_run *run)
{
	/* The ring for waits is as large as the one for samples. */
	return (u64)num_online_cpus() * ((run->shapes[OP_SAMPLE_RING].size << run->off_cpu) +
					 run->shapes[OP_SIDEBAND_RING].size);
}

static bool can_halve(const struct op_ring_shape *shape, const struct op_size *size)
{
	return !size->named &&
	       shape->size / 2 >= max_t(unsigned long, MIN_BYTES, MIN_RECORDS * shape->max_record);
}

/* Halves the larger of the rings that may shrink. Returns false if neither may. */
static bool halve_a_ring(struct op_run *run, const struct op_settings *settings)
{
	struct op_ring_shape *samples = &run->shapes[OP_SAMPLE_RING];
	struct op_ring_shape *sideband = &run->shapes[OP_SIDEBAND_RING];
	bool halve_samples = can_halve(samples, &settings->cpu_buffer_size);
	bool halve_sideband = can_halve(sideband, &settings->buffer_size);

	if (halve_sideband && (!halve_samples || sideband->size >= samples->size))
		sideband->size /= 2;
	else if (halve_samples)
		samples->size /= 2;
	return halve_samples || halve_sideband;
}

static void shrink_to_fit(struct op_run *run, const struct op_settings *settings, u64 available)
{
	bool shrunk = false;

	while (total_size(run) > available / DEFAULT_SHARE && halve_a_ring(run, settings))
		shrunk = true;
	if (shrunk)
		op_remark(run, OP_REASON,
			  "Only %llu KiB of memory is available, so each CPU has rings of %lu KiB for samples and %lu KiB for processes and mappings.",
			  available / SZ_1K, run->shapes[OP_SAMPLE_RING].size / SZ_1K,
			  run->shapes[OP_SIDEBAND_RING].size / SZ_1K);
}

static int check_fit(struct op_run *run, const struct op_settings *settings, u64 available)
{
	u64 total = total_size(run), half = (u64)totalram_pages() * PAGE_SIZE / 2;
	const char *cure = "free some memory";

	if (settings->cpu_buffer_size.named && settings->buffer_size.named)
		cure = "lower cpu_buffer_size or buffer_size";
	else if (settings->cpu_buffer_size.named)
		cure = "lower cpu_buffer_size";
	else if (settings->buffer_size.named)
		cure = "lower buffer_size";

	if (total > half && half < op_spare_part(available))
		return op_refuse(run, -ENOMEM,
				 "the rings would take %llu MiB, and the limit is half the memory, %llu MiB; %s",
				 total / SZ_1M, half / SZ_1M, cure);
	if (total > op_spare_part(available))
		return op_refuse(run, -ENOMEM,
				 "the rings would take %llu KiB, and the limit is %llu KiB, three quarters of the %llu KiB of memory that is available; %s",
				 total / SZ_1K, op_spare_part(available) / SZ_1K, available / SZ_1K,
				 cure);
	return 0;
}

static void set_wake_level(struct op_ring_shape *shape, const struct op_run *run,
			   const struct op_settings *settings)
{
	unsigned long whole = settings->buffer_size.value;
	u64 level = div_u64((u64)shape->size * (whole - settings->buffer_watershed), whole);

	/* These rings are small, and a burst of stack copies or of new programs fills them soon. */
	if (run->table_unwind == OP_TABLE_ON)
		level = min_t(u64, level, shape->size / 4);
	/* Wake the reader at the latest when the largest record would no longer fit. */
	shape->wake_level = clamp_t(u64, level, 1, shape->size - shape->max_record);
}

int op_size_rings(struct op_run *run, const struct op_settings *settings, size_t max_sample)
{
	/* The last run's rings count as available, since this run reuses or releases them. */
	u64 available = op_available_memory() + op_channels_ring_bytes();
	int kind;

	run->shapes[OP_SAMPLE_RING] = shape_for(sample_bytes(run, &settings->cpu_buffer_size),
						max(max_sample, sizeof(struct op_throttle_record)));
	run->shapes[OP_SIDEBAND_RING] = shape_for(sideband_bytes(run, &settings->buffer_size),
						  OP_MAX_SIDEBAND_RECORD);
	shrink_to_fit(run, settings, available);
	/* The sample of a wait always has a PERIOD. */
	if (run->off_cpu)
		run->shapes[OP_WAIT_RING] = shape_for(run->shapes[OP_SAMPLE_RING].size,
						      max_sample + sizeof(u64));
	for (kind = 0; kind < OP_NR_RINGS && run->shapes[kind].size; kind++)
		set_wake_level(&run->shapes[kind], run, settings);
	return check_fit(run, settings, available);
}
