// SPDX-License-Identifier: GPL-2.0
/* Follows the kernel's code as it is loaded, and chooses where its names come from. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/uapi/build_id_note.h"
#include "tools/common/record_build.h"
#include "tools/device/os/files.h"
#include "tools/device/os/text.h"
#include "tools/device/top/kallsyms_index.h"
#include "tools/device/top/kernel_names.h"
#include "tools/device/top/live_symbols.h"

#define LIVE_KALLSYMS	"/proc/kallsyms"
#define MAX_RANGES	4096

/* A module, or one function of generated code. The list has the newest first. */
struct range {
	struct range *next;
	uint64_t start, length, time;
	bool is_module;
	char name[];
};

static enum { LIVE, COPIED, NOT_COPIED } source;
static const char *kallsyms = LIVE_KALLSYMS;
static struct kallsyms_index own_symbols, module_symbols;
static union record_buffer kernel;	/* its MMAP2 record */
static struct range *ranges;

void kernel_names_of_recording(const char *path)
{
	source = access(path, F_OK) ? NOT_COPIED : COPIED;
	if (source == COPIED)
		kallsyms = path;
}

/* Removes the ranges that the new one replaces, and the oldest if there are too many. */
static void add_range(const struct perf_event_header *record, uint64_t start, uint64_t length,
		      const char *name)
{
	struct range *range, **link = &ranges;
	unsigned int count = 0;

	while ((range = *link)) {
		if (++count < MAX_RANGES &&
		    (range->start >= start + length || start >= range->start + range->length)) {
			link = &range->next;
			continue;
		}
		*link = range->next;
		free(range);
	}
	range = malloc(sizeof(*range) + strlen(name) + 1);
	if (!range)
		return;
	*range = (struct range){
		ranges, start, length, record_sample_id(record)->time, record->type == PERF_RECORD_MMAP2,
	};
	memcpy(range->name, name, strlen(name) + 1);
	ranges = range;
}

void kernel_names_note(const struct perf_event_header *record)
{
	const struct op_ksymbol_record *symbol = (const void *)record;
	const struct op_mmap2_record *map = (const void *)record;

	if (record->type == PERF_RECORD_KSYMBOL && !(symbol->flags & PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER))
		add_range(record, symbol->start, symbol->length, symbol->name);
	if (record->type != PERF_RECORD_MMAP2 || map->pid != OP_KERNEL_PID)
		return;
	if (after_prefix(map->name, OP_KERNEL_MAP_PREFIX)) {
		kernel.map = *map;
		copy_text(kernel.map.name, RECORD_TEXT_MAX, map->name + strlen(OP_KERNEL_MAP_PREFIX));
		return;
	}
	add_range(record, map->start, map->length, map->name);
	live_symbols_forget();
}

static bool recorded_kernel_runs(void)
{
	char notes[2048];
	ssize_t size = read_file(AT_FDCWD, "/sys/kernel/notes", notes, sizeof(notes));
	size_t id_size = 0;
	const __u8 *id = size > 0 ? op_find_build_id(notes, size, false, &id_size) : NULL;

	return kallsyms_index_has(&own_symbols, kernel.map.pgoff, kernel.map.name) &&
	       (!id || !(kernel.header.misc & PERF_RECORD_MISC_MMAP_BUILD_ID) ||
		!memcmp(id, kernel.map.build_id.bytes, id_size < OP_BUILD_ID_MAX ? id_size : OP_BUILD_ID_MAX));
}

static const char *own_function(uint64_t address)
{
	if (source == LIVE)
		return live_symbol_at(address);
	if (!own_symbols.is_read) {
		kallsyms_index_read(&own_symbols, kallsyms, false);
		if (source == NOT_COPIED && !recorded_kernel_runs())
			own_symbols.count = 0;
	}
	return kallsyms_index_find(&own_symbols, kernel.map.start, address);
}

/* A copy of kallsyms may be from a time when the module was at another address. */
static const char *module_function(const struct range *module, uint64_t address)
{
	if (source != COPIED)
		return source == LIVE ? live_symbol_at(address) : NULL;
	if (!module_symbols.is_read)
		kallsyms_index_read(&module_symbols, kallsyms, true);
	if (!kallsyms_index_has(&module_symbols, module->start, module->name))
		return NULL;
	return kallsyms_index_find(&module_symbols, module->start, address);
}

const char *kernel_name_of(uint64_t address, uint64_t time, const char **image)
{
	*image = "[kernel]";
	if (address - kernel.map.start < kernel.map.length)
		return own_function(address);
	for (const struct range *range = ranges; range; range = range->next) {
		if (address - range->start >= range->length || range->time > time)
			continue;
		if (!range->is_module)
			return range->name;
		*image = range->name;
		return module_function(range, address);
	}
	return NULL;
}
