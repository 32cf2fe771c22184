// SPDX-License-Identifier: GPL-2.0
/* Stage: for --compress, notes the kernel code in each sample, so that kallsyms can be trimmed. */
#include "tools/device/output/kallsyms_trim.h"
#include "tools/device/stages/stage.h"

static bool is_needed(const struct stage_context *context)
{
	return context->settings->compress;
}

static int open_stage(struct stage *stage)
{
	stage_want_samples(stage);
	return 0;
}

static void begin(struct stage *stage __attribute__((unused)))
{
	kallsyms_trim_begin();
}

/* A kernel chain begins with its length and a context mark. A PERIOD may come before those. */
static void note_chain(const struct op_sample_record *sample)
{
	const __u64 *word = (const __u64 *)(sample + 1) + 1;
	const __u64 *end = (const __u64 *)((const char *)sample + sample->header.size);

	if (word < end && *word != PERF_CONTEXT_KERNEL)
		word++;
	if (word >= end || *word != PERF_CONTEXT_KERNEL)
		return;
	if (word[-1] < (size_t)(end - word))
		end = word + word[-1];
	/* A return address belongs to the function of its call, which lies just before it. */
	while (++word < end && *word < PERF_CONTEXT_MAX)
		kallsyms_trim_keep(*word - 1);
}

static void take_sample(struct stage *stage, struct op_sample_record *sample)
{
	if ((sample->header.misc & PERF_RECORD_MISC_CPUMODE_MASK) == PERF_RECORD_MISC_KERNEL) {
		kallsyms_trim_keep(sample->ip);
		note_chain(sample);
	}
	stage_pass_sample(stage, sample);
}

const struct stage_ops kernel_addresses_stage = {
	.is_needed = is_needed,
	.open = open_stage,
	.begin = begin,
	.take_sample = take_sample,
};
