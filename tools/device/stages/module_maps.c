// SPDX-License-Identifier: GPL-2.0
/*
 * Stage: inserts a mapping for each kernel module that was loaded before the run, from
 * /proc/modules, right after the kernel's own mapping.
 */
#include <stdio.h>
#include <stdlib.h>

#include "tools/device/os/module_list.h"
#include "tools/device/os/text.h"
#include "tools/device/output/kallsyms_copy.h"
#include "tools/device/stages/stage.h"

static void add_module(struct stage *stage, const struct op_sample_id *where,
		       const struct loaded_module *module)
{
	char text[MODULE_NAME_MAX + 2];
	union record_buffer record;

	snprintf(text, sizeof(text), "[%s]", module->name);
	make_mapping(&record, where, text);
	record.map.start = module->start;
	record.map.length = module->size;
	stage_pass_record(stage, &record.header);
}

static void add_loaded_modules(struct stage *stage, uint64_t time)
{
	struct op_sample_id kernel = { .pid = OP_KERNEL_PID, .time = time };
	struct loaded_module *modules;
	size_t count = list_modules(&modules);

	for (size_t i = 0; i < count; i++)
		add_module(stage, &kernel, &modules[i]);
	free(modules);
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	const struct op_mmap2_record *map = (const void *)record;

	if (record->type != PERF_RECORD_MMAP2 || map->pid != OP_KERNEL_PID) {
		stage_pass_record(stage, record);
	} else if (after_prefix(map->name, OP_KERNEL_MAP_PREFIX)) {
		uint64_t time = record_sample_id(record)->time;

		stage_pass_record(stage, record);
		add_loaded_modules(stage, time);
	} else {
		/* A module was loaded during the run, so the copy of kallsyms lacks its symbols. */
		if (map->pgoff != OP_MODULE_INIT_OFFSET)
			kallsyms_refresh();
		stage_pass_record(stage, record);
	}
}

const struct stage_ops module_maps_stage = {
	.take_record = take_record,
	.ignores_user_mappings = true,
};
