/* SPDX-License-Identifier: GPL-2.0 */
/* How the module takes memory without endangering the programs that it profiles. */
#ifndef OPROFILE_MEMORY_H
#define OPROFILE_MEMORY_H

#include <linux/gfp.h>
#include <linux/mm.h>

/* For every allocation that may sleep. It fails where GFP_KERNEL would wake the OOM killer. */
#define OP_GFP	(GFP_KERNEL | __GFP_RETRY_MAYFAIL | __GFP_NOWARN)
/* The same for per-CPU memory, whose allocator ignores __GFP_RETRY_MAYFAIL. */
#define OP_PERCPU_GFP	(GFP_KERNEL | __GFP_NORETRY | __GFP_NOWARN)

/*
 * MemAvailable less SReclaimable of /proc/meminfo, in bytes. The kernel counts all inodes
 * and dentries as reclaimable, but tracefs and a root in RAM pin megabytes of them.
 */
static inline u64 op_available_memory(void)
{
	long pages = si_mem_available() - global_node_page_state_pages(NR_SLAB_RECLAIMABLE_B);

	return pages > 0 ? (u64)pages << PAGE_SHIFT : 0;
}

/*
 * The most that the module may take of @available bytes. An allocation that took the last
 * free page would succeed, and the application's next one would wake the OOM killer.
 */
static inline u64 op_spare_part(u64 available)
{
	return available - available / 4;
}

/* Ask before each allocation whose size the user or the workload decides. */
static inline bool op_can_spare(size_t size)
{
	return size <= op_spare_part(op_available_memory());
}

#endif /* OPROFILE_MEMORY_H */
