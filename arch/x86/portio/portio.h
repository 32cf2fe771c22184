/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The port I/O tracer. scan.c finds the instructions, sites.c puts a kprobe on
 * each, access.c handles a hit, and control.c follows the events and modules.
 */
#ifndef OPROFILE_PORTIO_H
#define OPROFILE_PORTIO_H

#include <linux/kprobes.h>
#include <linux/list.h>
#include <linux/mm.h>

#include "arch/x86/portio/decode.h"

struct seq_file;

/* A site is one port instruction. The verdict says whether it can be probed, or why not. */
enum op_verdict {
	OP_SITE_SOUND,
	OP_SITE_ODD_PREFIX,
	OP_SITE_UNDECODABLE,
	OP_SITE_AT_PAGE_END,
	OP_SITE_CALLS_FIRMWARE,
	OP_SITE_HAS_FIXUP,
	OP_SITE_FORBIDDEN,
	OP_SITE_OFF_BOUNDARY,
	OP_SITE_PROBE_FAILED,
	/* Another kprobe has replaced this instruction, so it may or may not be a port access. */
	OP_SITE_HIDDEN,
};

struct op_site {
	struct kprobe probe;
	struct list_head node;
	unsigned long address;
	unsigned long copy;		/* of the instruction, in copies.S */
	struct op_insn insn;
	u32 value_mask;
	char width_letter;
	bool needs_care;		/* its events must go through report_with_care() */
	bool registered;
	enum op_verdict verdict;
};

/* Code that is loaded and freed as a whole: the text or init text of the kernel or a module. */
struct op_region {
	struct list_head node;
	struct module *module;		/* NULL for the kernel */
	unsigned long start, end;
	bool init, scanned;
	struct list_head sites;
};

enum op_miss {
	OP_MISS_NESTED,
	OP_MISS_IN_KPROBE,
	OP_MISS_IDLE,
	OP_MISS_STRING,
	OP_MISS_TP_PRINTK,
	OP_NR_MISSES
};

static inline bool op_in_module_space(unsigned long address)
{
	return address >= MODULES_VADDR && address < MODULES_END;
}

/* scan.c */
int op_scan_region(struct op_region *region);

/* sites.c. Callers hold the mutex of control.c. */
int op_region_arm(struct op_region *region);
void op_region_disarm(struct op_region *region);
void op_region_forget(struct op_region *region);
void op_regions_show(struct seq_file *out, struct list_head *regions);

/* access.c */
extern atomic_long_t op_portio_missed[OP_NR_MISSES];
void op_site_prepare(struct op_site *site);
bool op_is_copy(unsigned long address);
unsigned long op_portio_report(u32 ax, unsigned long cx);

/* console.c */
int op_find_console_ports(const char *command_line);
bool op_console_ports_known(void);
bool op_is_console_port(u16 port);

#endif /* OPROFILE_PORTIO_H */
