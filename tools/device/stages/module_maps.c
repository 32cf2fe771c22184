// SPDX-License-Identifier: GPL-2.0
/*
 * Stage: inserts a mapping for each kernel module that was loaded before the run, from
 * /proc/modules, right after the kernel's own mapping.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/device/os/message.h"
#include "tools/device/os/text.h"
#include "tools/device/output/kallsyms_copy.h"
#include "tools/device/stages/stage.h"

#define MODULE_NAME_MAX		64

struct module {
	uint64_t start, size;
	char name[MODULE_NAME_MAX];
};

/* A line of /proc/modules has the name, size, use count, dependents, state and address. */
static bool parse_module(char *line, struct module *module)
{
	const char *fields[6];

	for (size_t i = 0; i < ARRAY_SIZE(fields); i++) {
		fields[i] = next_field(&line, " ");
		if (!fields[i])
			return false;
	}
	return copy_text(module->name, sizeof(module->name), fields[0]) &&
	       parse_number(fields[1], 10, UINT32_MAX, &module->size) &&
	       parse_number(fields[5], 16, UINT64_MAX, &module->start) && module->start;
}

static int compare_modules(const void *a, const void *b)
{
	const struct module *first = a, *second = b;

	return (first->start > second->start) - (first->start < second->start);
}

static void add_module(struct stage *stage, const struct op_sample_id *where,
		       const struct module *module)
{
	char text[MODULE_NAME_MAX + 2];
	union record_buffer record;

	snprintf(text, sizeof(text), "[%s]", module->name);
	make_mapping(&record, where, text);
	record.map.start = module->start;
	record.map.length = module->size;
	stage_pass_record(stage, &record.header);
}

static size_t list_modules(struct module **modules)
{
	FILE *list = fopen("/proc/modules", "re");
	size_t count = 0;
	char line[4096];

	if (!list)
		return 0;
	while (fgets(line, sizeof(line), list)) {
		struct module *grown = realloc(*modules, (count + 1) * sizeof(*grown));

		if (!grown) {
			warn_user("there is no memory to list the kernel's modules; some will be unnamed");
			break;
		}
		*modules = grown;
		count += parse_module(line, &grown[count]);
	}
	fclose(list);
	return count;
}

static void add_loaded_modules(struct stage *stage, uint64_t time)
{
	struct op_sample_id kernel = { .pid = OP_KERNEL_PID, .time = time };
	struct module *modules = NULL;
	size_t count = list_modules(&modules);

	if (count)
		qsort(modules, count, sizeof(*modules), compare_modules);
	for (struct module *module = modules; count--; module++) {
		/*
		 * The size includes data, which newer kernels allocate apart from the code. Do
		 * not let the mapping overlap the next module.
		 */
		if (count && module->size > module[1].start - module->start)
			module->size = module[1].start - module->start;
		add_module(stage, &kernel, module);
	}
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
		kallsyms_refresh();
		stage_pass_record(stage, record);
	}
}

const struct stage_ops module_maps_stage = {
	.take_record = take_record,
};
