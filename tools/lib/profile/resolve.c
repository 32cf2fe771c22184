// SPDX-License-Identifier: GPL-2.0
/*
 * Resolves addresses to frames. This is the hot path: it runs for every frame of every
 * sample.
 */
#include "tools/lib/profile/resolve.h"

#include "tools/common/unwind/object_code.h"
#include "tools/lib/profile/late_samples.h"
#include "tools/lib/symbols/module_symbols.h"
#include "tools/lib/tasks/moved_text.h"

static void name_in_map(struct op_profile *profile, const struct op_map *map,
			struct op_frame *frame)
{
	frame->image = map->image;
	op_image_load(&profile->images, map->image);
	frame->vaddr_known = op_map_vaddr(map, frame->ip, &frame->vaddr);
	if (frame->vaddr_known)
		frame->symbol = op_symtab_find(&map->image->symtab, frame->vaddr);
}

static void name_in_module(struct op_profile *profile, struct op_frame *frame)
{
	struct op_images *images = &profile->images;

	name_in_map(profile, frame->map, frame);
	/* simpleperf stores the symbols of some modules among the kernel's. */
	if (!frame->symbol && images->embedded.count) {
		op_image_load(images, images->kernel);
		if (images->kernel->embedded)
			frame->symbol = op_symtab_find(&images->kernel->symtab, frame->ip);
	}
}

static void name_in_kernel(struct op_profile *profile, struct op_frame *frame)
{
	const struct op_map *kernel = &profile->tasks.kernel;
	const struct op_map *loaded = op_maps_find(profile->tasks.modules, frame->ip);
	struct op_image *module;

	if (loaded && loaded->image != profile->images.unknown) {
		frame->map = loaded;
		name_in_module(profile, frame);
		return;
	}
	if (frame->ip >= kernel->start && frame->ip < kernel->end)
		frame->map = kernel;
	name_in_map(profile, kernel, frame);
	/* Where code has been removed, kallsyms cannot tell what has taken its place. */
	if (frame->symbol || loaded)
		return;
	/*
	 * A recording made with cat has no maps for modules that were already loaded,
	 * so ask kallsyms.
	 */
	module = op_module_find_unmapped(&profile->images, kernel->image, kernel->pgoff, frame->ip);
	if (module) {
		op_image_load(&profile->images, module);
		frame->map = NULL;
		name_in_map(profile,
			    &(struct op_map){ .start = module->kallsyms_start, .image = module },
			    frame);
	}
}

static void name_in_process(struct op_profile *profile, const struct op_process *process,
			    struct op_frame *frame)
{
	frame->map = op_maps_find(process->maps, frame->ip);
	if (!frame->map)
		return;
	frame->map = op_unmoved_map(&profile->tasks, process, frame->map, frame->ip);
	name_in_map(profile, frame->map, frame);
	if (!frame->symbol)
		op_image_lacked_name(&profile->images, frame->image);
}

/* Returns whether the name holds for as long as the maps of the process stay as they are. */
static bool name_generated_code(struct op_profile *profile, struct op_jit *jit,
				struct op_frame *frame)
{
	struct op_jit_query query;

	if (frame->symbol || frame->image->kind != OP_IMAGE_ANONYMOUS)
		return true;
	query = (struct op_jit_query){ frame->ip, profile->tasks.time, frame->map->since };
	frame->symbol = op_jit_find(&profile->images.jits, jit, &query);
	return !query.depends_on_time;
}

static struct op_frame unnamed(struct op_profile *profile, uint64_t address, bool kernel)
{
	return (struct op_frame){
		.ip = address, .vaddr = address, .image = profile->images.unknown, .kernel = kernel,
	};
}

void op_resolve_uncached(struct op_profile *profile, const struct op_process *process,
			 uint64_t address, bool kernel, struct op_frame *frame)
{
	struct op_jit *jit = kernel ? NULL : process->jit;
	uint64_t version = op_maps_version(profile, process, kernel);

	*frame = unnamed(profile, address, kernel);
	if (!kernel && !process->maps)
		return;
	if (kernel)
		name_in_kernel(profile, frame);
	else
		name_in_process(profile, process, frame);
	if (jit && !name_generated_code(profile, jit, frame))
		return;
	*op_cache_entry(profile, version, address) = (struct op_cached_frame){ version, jit, *frame };
}

void op_profile_resolve(struct op_profile *profile, const struct op_process *process,
			uint64_t address, bool kernel, struct op_frame *frame)
{
	op_resolve(profile, process, address, kernel, frame);
}

void op_profile_resolve_caller(struct op_profile *profile, const struct op_process *process,
			       uint64_t address, bool kernel, struct op_frame *frame)
{
	op_resolve(profile, process, address - OP_INTO_CALL, kernel, frame);
	frame->ip = address;
}

void op_profile_leaf(struct op_profile *profile, const struct op_record *record,
		     struct op_frame *frame)
{
	unsigned int mode = op_record_mode(record);

	/* A sample in a virtual machine or a hypervisor is in none of the recorded maps. */
	if (mode > PERF_RECORD_MISC_USER)
		*frame = unnamed(profile, record->sample.ip, false);
	else
		op_resolve(profile, record->thread->process, record->sample.ip,
			   mode == PERF_RECORD_MISC_KERNEL, frame);
	if (profile->late_is_unplaced) {
		profile->late_is_unplaced = false;
		op_late_samples_add(&profile->late_places, record, frame->image, frame->symbol);
	}
}
