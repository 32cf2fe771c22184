// SPDX-License-Identifier: GPL-2.0
/* Fills simpleperf's call chain entries, with the names and addresses that r17 would give. */
#include "tools/simpleperf/frames.h"

#include <inttypes.h>
#include <stdlib.h>

#include "tools/simpleperf/llvm_demangle.h"

/* Android's dynamic linker has its own copies of library functions, with this prefix. */
#define LINKER_PREFIX	"__dl_"

static void follow_mapping(struct frames *frames, struct op_profile *profile,
			   const struct op_record *record)
{
	const struct op_mapping *mapping = &record->mapping;
	bool kernel = op_record_mode(record) == PERF_RECORD_MISC_KERNEL;
	const char *name = "[unknown]";
	struct op_map map = {
		.start = mapping->start,
		.end = op_add_capped(mapping->start, mapping->length),
		.pgoff = mapping->pgoff,
	};

	if (!kernel && (record->type != PERF_RECORD_MMAP2 || strcmp(mapping->path, "//anon")))
		return;
	map.image = op_images_get(&profile->images, record);
	if (kernel) {
		op_maps_insert(&frames->kernel_maps, &map, 0);
		name = op_intern(&profile->recording.strings, mapping->path);
		/*
		 * Scripts expect the kernel as plain "[kernel.kallsyms]". As in r17, a
		 * perf recording whose anchor is not _text, as from old versions of
		 * perf, keeps the full name.
		 */
		if (profile->recording.backend || !strcmp(name, OP_KERNEL_MAP_PREFIX "_text"))
			name = map.image->path;
	}
	op_hash_put(&frames->names, (uintptr_t)map.image, (void *)name);
}

void frames_follow(struct frames *frames, struct op_profile *profile,
		   const struct op_record *record)
{
	if (record->type == PERF_RECORD_MMAP || record->type == PERF_RECORD_MMAP2)
		follow_mapping(frames, profile, record);
	else if (record->type == OP_RECORD_NEW_STREAM)
		op_maps_assign(&frames->kernel_maps, NULL);
}

/*
 * simpleperf looks up a return address as it is, while op_profile_stack() looks up the
 * call before it. Redo the lookup in simpleperf's way. The symbols differ only after a
 * call that ends its function. There the call's symbol is the right one, so keep it in
 * our own recordings, which have no r17 output to match.
 */
static void undo_stepping_back(struct op_profile *profile, const struct op_record *sample,
			       struct op_stack *stack)
{
	for (size_t i = 1; i < stack->frames.count; i++) {
		struct op_frame *frame = &stack->frames.at[i], exact;

		op_profile_resolve(profile, sample->thread->process, frame->ip, frame->kernel,
				   &exact);
		if (!sample->event->backend || exact.symbol == frame->symbol)
			*frame = exact;
	}
}

static bool is_interpreter(const struct op_frame *frame)
{
	return op_ends_with(frame->image->path, "/libart.so");
}

static bool is_java(const struct op_frame *frame)
{
	return frame->image->embedded && frame->image->embedded->type == OP_EMBEDDED_DEX;
}

/* Drops each run of the interpreter's frames that has a Java method on either side. */
static void hide_interpreter(struct op_stack *stack)
{
	struct op_frame *frames = stack->frames.at;
	size_t kept = 0;

	for (size_t i = 0; i < stack->frames.count; i++) {
		if (kept && is_java(&frames[kept - 1]) && is_interpreter(&frames[i]))
			continue;
		while (kept && is_java(&frames[i]) && is_interpreter(&frames[kept - 1]))
			kept--;
		frames[kept++] = frames[i];
	}
	stack->frames.count = kept;
}

static const char *symbol_name(struct frames *frames, struct op_strings *strings,
			       const struct op_symbol *symbol)
{
	const char *name = op_hash_get(&frames->names, (uintptr_t)symbol), *raw = symbol->raw_name;
	bool linker;
	char *plain;

	if (name)
		return name;
	linker = op_starts_with(raw, LINKER_PREFIX);
	raw += linker ? strlen(LINKER_PREFIX) : 0;
	plain = demangle_as_llvm(raw);
	name = op_intern_owned(strings, op_format("%s%s", linker ? "[linker]" : "", plain ?: raw));
	free(plain);
	op_hash_put(&frames->names, (uintptr_t)symbol, (void *)name);
	return name;
}

/*
 * simpleperf gives run-time addresses for symbols from kallsyms, even in a module,
 * where ours are offsets. Convert the entry, unless its symbol came from a file or the
 * recording.
 */
static void use_run_time_address(const struct op_frame *frame, struct SymbolEntry *entry)
{
	const struct op_image *image = frame->image;
	bool holds_vaddr = frame->symbol && frame->vaddr - entry->symbol_addr < entry->symbol_len;

	if (holds_vaddr && (image->binary || image->debug || image->embedded))
		return;
	if (holds_vaddr && frame->map)
		entry->symbol_addr += frame->map->start - frame->map->pgoff;
	else if (holds_vaddr)
		entry->symbol_addr += image->kallsyms_start;
	entry->vaddr_in_file = frame->ip;
}

static void fill_entry(struct frames *frames, struct op_profile *profile,
		       const struct op_frame *frame, struct SymbolEntry *entry,
		       struct Mapping *mapping)
{
	const struct op_map *map = frame->kernel ? op_maps_find(frames->kernel_maps, frame->ip) :
						   frame->map;
	const struct op_image *image = map && !frame->symbol ? map->image : frame->image;
	struct op_strings *strings = &profile->recording.strings;

	*mapping = map ? (struct Mapping){ map->start, map->end, map->pgoff } :
			 (struct Mapping){ .end = UINT64_MAX };
	*entry = (struct SymbolEntry){
		"unknown", frame->vaddr, "unknown", 0, UINT64_MAX, mapping,
	};
	if (map || frame->symbol)
		entry->dso_name = op_hash_get(&frames->names, (uintptr_t)image) ?: image->path;

	if (frame->symbol) {
		entry->symbol_name = symbol_name(frames, strings, frame->symbol);
		entry->symbol_addr = frame->symbol->start;
		entry->symbol_len = frame->symbol->size;
	}
	if (frame->kernel && (image->kind == OP_IMAGE_MODULE || !frame->symbol))
		use_run_time_address(frame, entry);
	else if (map && !frame->symbol && !profile->recording.backend &&
		 (!frame->vaddr_known || image->kind == OP_IMAGE_ANONYMOUS))
		entry->vaddr_in_file = frame->ip - map->start;

	if (!frame->symbol && frames->show_unknown_ip) {
		char *name = op_format("%s[+%" PRIx64 "]", op_basename(entry->dso_name),
				       entry->vaddr_in_file);

		entry->symbol_name = op_intern_owned(strings, name);
		entry->symbol_addr = entry->vaddr_in_file;
		entry->symbol_len = 1;
	}
}

void frames_fill(struct frames *frames, struct op_profile *profile,
		 const struct op_record *sample)
{
	struct op_stack *stack = &frames->stack;

	op_profile_stack(profile, sample, stack);
	undo_stepping_back(profile, sample, stack);
	if (!frames->show_art)
		hide_interpreter(stack);

	/*
	 * The entries point into the array of mappings, so grow that first: growing
	 * may move it.
	 */
	while (frames->mappings.count < stack->frames.count)
		op_push(&frames->mappings) = (struct Mapping){};
	frames->entries.count = 0;
	for (size_t i = 0; i < stack->frames.count; i++) {
		struct CallChainEntry *entry = &op_push(&frames->entries);

		entry->ip = stack->frames.at[i].ip;
		fill_entry(frames, profile, &stack->frames.at[i], &entry->symbol,
			   &frames->mappings.at[i]);
	}
}

const struct op_build_id *frames_build_id(const struct frames *frames, const char *path)
{
	for (size_t i = 0; i < frames->entries.count; i++) {
		const struct op_image *image = frames->stack.frames.at[i].image;

		if (image->build_id.size && !strcmp(image->path, path))
			return &image->build_id;
	}
	return NULL;
}

void frames_free(struct frames *frames)
{
	free(frames->stack.frames.at);
	free(frames->entries.at);
	free(frames->mappings.at);
	op_maps_assign(&frames->kernel_maps, NULL);
	op_hash_clear(&frames->names, NULL);
}
