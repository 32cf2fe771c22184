/* SPDX-License-Identifier: GPL-2.0 */
/* Stand-ins for the few kernel definitions that the ring and the encoders need. */
#ifndef OPROFILE_TEST_KERNEL_H
#define OPROFILE_TEST_KERNEL_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <linux/types.h>

#define u8	__u8
#define u16	__u16
#define u32	__u32
#define u64	__u64

#define unlikely(condition)	(condition)
#define ALIGN(size, to)		(((size) + (to) - 1) & ~((to) - 1))
#define ALIGN_DOWN(value, size)	((value) / (size) * (size))

static inline unsigned long min3(unsigned long a, unsigned long b, unsigned long c)
{
	unsigned long least = a < b ? a : b;

	return least < c ? least : c;
}

/* ThreadSanitizer does not know that a branch orders the stores after a load. */
#define READ_ONCE(x)			__atomic_load_n(&(x), __ATOMIC_ACQUIRE)
#define WRITE_ONCE(x, value)		__atomic_store_n(&(x), value, __ATOMIC_RELAXED)
/* The ring's acquire and release, as atomics that ThreadSanitizer can check. */
#define smp_load_acquire(at)		__atomic_load_n(at, __ATOMIC_ACQUIRE)
/* As above. */
#define smp_store_release(at, value)	__atomic_store_n(at, value, __ATOMIC_RELEASE)

#define kzalloc(size, flags)		calloc(1, size)
#define __vmalloc(size, flags)		malloc(size)
#define si_mem_available()		(1L << 20)
#define global_node_page_state_pages(item) 0
#define PAGE_SHIFT			12
#define kfree				free
#define vfree				free

#endif /* OPROFILE_TEST_KERNEL_H */
