// SPDX-License-Identifier: GPL-2.0
/* The mappings of kernel modules, from /proc and /sys. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"
#include "tools/device/stages/build_ids.h"
#include "tools/device/stages/module_maps.h"

#define MODULE_NAME_MAX		64

struct module {
	uint64_t start, size;
	char name[MODULE_NAME_MAX];
};

/* The fields are name, size, users, dependents, state and address. */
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

void module_build_id_add(struct op_mmap2_record *map)
{
	char path[MODULE_NAME_MAX + 64], notes[256];
	ssize_t size;

	/* The name is in brackets. */
	snprintf(path, sizeof(path), "/sys/module/%.*s/notes/.note.gnu.build-id",
		 (int)strcspn(map->name + 1, "]"), map->name + 1);
	size = read_file(AT_FDCWD, path, notes, sizeof(notes));
	if (size > 0)
		build_id_add_from_notes(map, notes, size);
}

static void add_module(struct output *output, const struct op_sample_id *where,
		       const struct module *module)
{
	char text[MODULE_NAME_MAX + 2];
	union record_buffer record;

	snprintf(text, sizeof(text), "[%s]", module->name);
	make_mapping(&record, where, text);
	record.map.start = module->start;
	record.map.length = module->size;
	module_build_id_add(&record.map);
	output_record(output, &record);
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

void add_module_maps(struct output *output, const struct op_sample_id *where)
{
	struct op_sample_id kernel = { .pid = OP_KERNEL_PID, .time = where->time };
	struct module *modules = NULL;
	size_t count = list_modules(&modules);

	if (count)
		qsort(modules, count, sizeof(*modules), compare_modules);
	for (struct module *module = modules; count--; module++) {
		/* The size includes data, which newer kernels keep elsewhere. */
		if (count && module->size > module[1].start - module->start)
			module->size = module[1].start - module->start;
		add_module(output, &kernel, module);
	}
	free(modules);
}
