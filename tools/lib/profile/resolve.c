// SPDX-License-Identifier: GPL-2.0
/*
 * Resolves addresses to frames. This is the hot path: it runs for every frame of every
 * sample.
 */
#include "tools/lib/profile/profile.h"
#include "tools/lib/symbols/kernel_symbols.h"
#include "tools/lib/unwind/unwind.h"

#define CACHE_SIZE	8192
/* Since Linux 6.19: the user's part of the chain comes in a later record. */
#define CONTEXT_USER_DEFERRED	((uint64_t)-640)

/* An entry of the direct-mapped cache of frames. Addresses repeat, so most lookups hit it. */
struct op_frame_cache {
	uint64_t version;		/* of the maps; 0 in a free entry */
	struct op_frame frame;
};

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
	struct op_image *module;

	frame->map = op_maps_find(profile->tasks.modules, frame->ip);
	if (frame->map) {
		name_in_module(profile, frame);
		return;
	}
	if (frame->ip >= kernel->start && frame->ip < kernel->end)
		frame->map = kernel;
	name_in_map(profile, kernel, frame);
	if (frame->symbol)
		return;
	/*
	 * A recording made with cat has no maps for modules that were already loaded,
	 * so ask kallsyms.
	 */
	module = op_kernel_find_module(&profile->images, kernel->image, kernel->pgoff, frame->ip);
	if (module) {
		op_image_load(&profile->images, module);
		frame->map = NULL;
		name_in_map(profile,
			    &(struct op_map){ .start = module->kallsyms_start, .image = module },
			    frame);
	}
}

static struct op_frame unnamed(struct op_profile *profile, uint64_t address, bool kernel)
{
	return (struct op_frame){
		.ip = address, .vaddr = address, .image = profile->images.unknown, .kernel = kernel,
	};
}

void op_profile_resolve(struct op_profile *profile, const struct op_process *process,
			uint64_t address, bool kernel, struct op_frame *frame)
{
	struct op_frame_cache *entry;
	uint64_t version;

	if (!kernel && !process->maps) {
		*frame = unnamed(profile, address, false);
		return;
	}
	if (!profile->cache)
		profile->cache = op_alloc(CACHE_SIZE, sizeof(*profile->cache));
	version = kernel ? profile->tasks.kernel_version : process->maps->version;
	entry = &profile->cache[op_hash_mix(version << 48, address) % CACHE_SIZE];

	if (entry->version != version || entry->frame.ip != address) {
		entry->version = version;
		entry->frame = unnamed(profile, address, kernel);
		if (kernel)
			name_in_kernel(profile, &entry->frame);
		else
			entry->frame.map = op_maps_find(process->maps, address);
		if (!kernel && entry->frame.map)
			name_in_map(profile, entry->frame.map, &entry->frame);
	}
	*frame = entry->frame;
}

void op_profile_resolve_caller(struct op_profile *profile, const struct op_process *process,
			       uint64_t address, bool kernel, struct op_frame *frame)
{
	/*
	 * Step back into the call. Two bytes suit every machine: no call is shorter,
	 * and in Thumb code one byte would only clear the Thumb bit.
	 */
	op_profile_resolve(profile, process, address - 2, kernel, frame);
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
		op_profile_resolve(profile, record->thread->process, record->sample.ip,
				   mode == PERF_RECORD_MISC_KERNEL, frame);
}

static void add_recorded_callers(struct op_profile *profile, const struct op_record *record,
				 struct op_stack *stack)
{
	const struct op_process *process = record->thread->process;
	const struct op_words *chain = &record->sample.chain;
	bool kernel = stack->frames.at[0].kernel, foreign = false;
	bool first = true, interrupted = false;

	for (size_t i = 0; i < chain->count; i++) {
		uint64_t address = op_word(chain, i);

		if (address >= (uint64_t)PERF_CONTEXT_MAX) {
			kernel = address == (uint64_t)PERF_CONTEXT_KERNEL;
			foreign = !kernel && address != (uint64_t)PERF_CONTEXT_USER;
			stack->cut |= address == CONTEXT_USER_DEFERRED;
			/*
			 * A context's first address is an interrupted instruction, not a
			 * return address.
			 */
			interrupted = true;
			continue;
		}
		if (!address) {
			/* A zero ends the chain: ignore the rest of this context. */
			foreign = true;
		} else if (foreign || (first && address == record->sample.ip)) {
			/*
			 * Skip ignored contexts, and the leaf, which is already in the
			 * stack.
			 */
		} else if (interrupted) {
			op_profile_resolve(profile, process, address, kernel,
					   &op_push(&stack->frames));
		} else {
			op_profile_resolve_caller(profile, process, address, kernel,
						  &op_push(&stack->frames));
		}
		first = false;
		interrupted = false;
	}
}

void op_profile_stack(struct op_profile *profile, const struct op_record *record,
		      struct op_stack *stack)
{
	stack->frames.count = 0;
	stack->cut = record->event->backend &&
		     record->misc & (OP_MISC_KERNEL_CHAIN_CUT | OP_MISC_USER_CHAIN_CUT);
	op_profile_leaf(profile, record, &op_push(&stack->frames));
	add_recorded_callers(profile, record, stack);
	op_unwind(profile, record, stack);
}
