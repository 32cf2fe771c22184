/* SPDX-License-Identifier: GPL-2.0 */
/* The direct-mapped cache of resolved frames. Addresses repeat, so most lookups hit it. */
#ifndef OPROFILE_LIB_PROFILE_RESOLVE_H
#define OPROFILE_LIB_PROFILE_RESOLVE_H

#include "tools/lib/profile/profile.h"

/* That of an address space without maps. No entry has it, not even a free one. */
#define OP_NO_VERSION	UINT64_MAX

static inline uint64_t op_maps_version(const struct op_profile *profile,
				       const struct op_process *process, bool kernel)
{
	if (kernel)
		return profile->tasks.kernel_version;
	return process->maps ? process->maps->version : OP_NO_VERSION;
}

static inline struct op_cached_frame *op_cache_entry(struct op_profile *profile, uint64_t version,
						     uint64_t address)
{
	return &profile->cache[op_hash_mix(version << 32, address) >> (64 - OP_CACHE_BITS)];
}

/* The slow path of op_resolve(). It fills the cache. */
void op_resolve_uncached(struct op_profile *profile, const struct op_process *process,
			 uint64_t address, bool kernel, struct op_frame *frame);

/* op_profile_resolve(), for loops that cannot afford a call. */
static inline void op_resolve(struct op_profile *profile, const struct op_process *process,
			      uint64_t address, bool kernel, struct op_frame *frame)
{
	uint64_t version = op_maps_version(profile, process, kernel);
	const struct op_cached_frame *entry = op_cache_entry(profile, version, address);

	if (entry->frame.ip == address && entry->version == version &&
	    entry->jit == (kernel ? NULL : process->jit))
		*frame = entry->frame;
	else
		op_resolve_uncached(profile, process, address, kernel, frame);
}

#endif /* OPROFILE_LIB_PROFILE_RESOLVE_H */
