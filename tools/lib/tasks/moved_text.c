// SPDX-License-Identifier: GPL-2.0
/* Compares an anonymous map with the place where a file's code must be. */
#include "tools/lib/tasks/moved_text.h"

#include <inttypes.h>
#include <sys/mman.h>

#include "tools/lib/symbols/image_load.h"

#define HUGE_PAGE	(2ULL << 20)
#define SMALL_PAGE	(4ULL << 10)

static bool is_executable(const struct op_map *map)
{
	return !map->prot || map->prot & PROT_EXEC;
}

/* libhugetlbfs maps a temporary file of its own, and other programs anonymous memory. */
static bool may_be_copy(const struct op_map *map)
{
	return map->image->kind == OP_IMAGE_ANONYMOUS ||
	       op_starts_with(map->image->name, "libhugetlbfs.tmp.");
}

/* The addresses that the file's executable segment has in the process, given a part of it. */
static bool find_code(const struct op_map *part, uint64_t *start, uint64_t *end)
{
	const struct op_elf *file = part->image->binary;

	for (size_t i = 0; file && i < file->segments.count; i++) {
		const GElf_Phdr *segment = &file->segments.at[i];

		if (!(segment->p_flags & PF_X) || part->pgoff >= segment->p_offset + segment->p_filesz ||
		    part->pgoff + (part->end - part->start) <= segment->p_offset)
			continue;
		*start = part->start - part->pgoff + segment->p_offset;
		*end = *start + segment->p_filesz;
		return true;
	}
	return false;
}

/*
 * A program's own code is never unmapped, so whatever overlaps it is a copy. A library
 * can be unloaded without any record, and a JIT can then take its place. For a library,
 * require whole huge pages that lie within its code.
 */
static bool replaces(struct op_tasks *tasks, const struct op_process *process,
		     const struct op_map *copy, const struct op_map *text, struct op_map *result)
{
	bool is_program;
	uint64_t start, end;

	if (!text || !text->image || text->image->kind != OP_IMAGE_FILE || may_be_copy(text) ||
	    !is_executable(text))
		return false;
	is_program = text->image == process->executable;
	if (!is_program && (copy->start | copy->end) % HUGE_PAGE)
		return false;
	op_image_load(tasks->images, text->image);
	if (!find_code(text, &start, &end))
		return false;
	*result = *text;
	result->start = op_max(copy->start, start & -SMALL_PAGE);
	result->end = op_min(copy->end, (end + SMALL_PAGE - 1) & -SMALL_PAGE);
	result->pgoff += result->start - text->start;
	return is_program ? result->start < result->end :
			    result->start == copy->start && result->end == copy->end;
}

static const struct op_map *keep(struct op_tasks *tasks, const struct op_map *map)
{
	const char *name = op_intern_owned(&tasks->images->recording->strings,
					   op_format("%zu %" PRIx64 " %" PRIx64 " %" PRIx64,
						     map->image->index, map->start, map->end,
						     map->pgoff));
	struct op_map *kept = op_hash_get(&tasks->unmoved_maps, (uintptr_t)name);

	if (!kept) {
		kept = op_copy(map, sizeof(*map));
		op_hash_put(&tasks->unmoved_maps, (uintptr_t)name, kept);
	}
	return kept;
}

const struct op_map *op_unmoved_map(struct op_tasks *tasks, const struct op_process *process,
				    const struct op_map *map, uint64_t address)
{
	const struct op_map *program = &process->executable_map;
	struct op_map file;

	if (!may_be_copy(map) || !is_executable(map))
		return map;
	/* A process that ran before the recording has no record of the whole map, only its rest. */
	if (!replaces(tasks, process, map, op_maps_find(process->maps, map->start - 1), &file) &&
	    !replaces(tasks, process, map, op_maps_find(process->maps, map->end), &file) &&
	    !(program->image == process->executable && map->start < program->end &&
	      program->start < map->end && replaces(tasks, process, map, program, &file)))
		return map;
	if (address < file.start || address >= file.end)
		return map;
	op_notify(tasks->images->recording, OP_NOTICE_INPUT,
		  "%s moved its code to other memory, as for huge pages; the names are those of the file",
		  file.image->path);
	return keep(tasks, &file);
}
