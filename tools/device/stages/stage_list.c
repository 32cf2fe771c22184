// SPDX-License-Identifier: GPL-2.0
/* The recorder's stages, in the order in which a record passes through them. */
#include "tools/device/os/text.h"
#include "tools/device/stages/stage_list.h"

extern const struct stage_ops invocation_stage, warnings_stage, losses_stage, missing_maps_stage,
	module_maps_stage, build_ids_stage, process_filter_stage, image_filter_stage,
	aggregate_stage, clock_steps_stage, write_out_stage, bpf_programs_stage,
	jit_processes_stage, unwind_stage, kernel_addresses_stage, compress_stage,
	keep_stage, perf_sideband_stage;

static const struct stage_ops *const order[] = {
	/* This replaces a warning, and may add losses. */
	&perf_sideband_stage,
	&warnings_stage,
	&losses_stage,
	&clock_steps_stage,
	/* These two add mappings, which need build ids and which the later stages must see. */
	&missing_maps_stage,
	&module_maps_stage,
	&bpf_programs_stage,
	/* These two need the inodes of mappings, which build ids replace. */
	&jit_processes_stage,
	/* This precedes the filters: the module copies any process's stacks until it has rules. */
	&unwind_stage,
	&build_ids_stage,
	&process_filter_stage,
	&image_filter_stage,
	/* No earlier stage may write to the output, which may not exist yet. */
	&keep_stage,
	&invocation_stage,
	&kernel_addresses_stage,
	&aggregate_stage,
	&compress_stage,
	/* The last stage takes every record and every sample, and passes nothing on. */
	&write_out_stage,
};

/* A watcher needs only the stages that complete and select the samples. */
static bool prepares_samples(const struct stage_ops *ops)
{
	return ops == &missing_maps_stage || ops == &module_maps_stage || ops == &bpf_programs_stage ||
	       ops == &perf_sideband_stage || ops == &unwind_stage || ops == &process_filter_stage;
}

static struct stage *last_to_ignore_user_mappings(struct stage *stage)
{
	while (!stage->next->ops->take_record || stage->next->ops->ignores_user_mappings)
		stage = stage->next;
	return stage;
}

int stage_list_open(struct stage_context *context)
{
	static struct stage stages[1 + ARRAY_SIZE(order)];
	struct stage *last = stages;

	context->source = stages;
	for (size_t i = 0; i < ARRAY_SIZE(order); i++) {
		const struct stage_ops *ops = order[i];

		if (context->watcher && !prepares_samples(ops))
			ops = ops == &write_out_stage ? context->watcher : NULL;
		if (!ops || (ops->is_needed && !ops->is_needed(context)))
			continue;
		last->next = last + 1;
		*++last = (struct stage){ .ops = ops, .context = context };
	}
	stage_want_samples(last);
	context->mappings_source = last_to_ignore_user_mappings(stages);
	for (struct stage *stage = stages->next; stage; stage = stage->next)
		if (stage->ops->open && stage->ops->open(stage))
			return -1;
	return 0;
}
