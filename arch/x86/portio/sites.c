// SPDX-License-Identifier: GPL-2.0
/*
 * Puts kprobes on a region's sites, and lists them for the file `portio`. Registering is
 * slow, so probes stay registered while the events are off. A disabled probe patches no
 * code.
 */
#include <linux/seq_file.h>
#include <linux/slab.h>
#include <asm/text-patching.h>

#include "arch/x86/portio/portio.h"

/* Probes are unregistered in batches, because each call waits for an RCU grace period. */
#define UNREGISTER_BATCH	64

static const char *const reasons[] = {
	[OP_SITE_ODD_PREFIX]	 = "it has an unusual prefix, and may be data",
	[OP_SITE_UNDECODABLE]	 = "not all of the function decodes, and it may be data",
	[OP_SITE_AT_PAGE_END]	 = "kprobes would read past the end of the module's code",
	[OP_SITE_CALLS_FIRMWARE] = "the function calls the firmware through port 0xb2",
	[OP_SITE_HAS_FIXUP]	 = "it has an exception fixup",
	[OP_SITE_FORBIDDEN]	 = "the kernel allows no kprobe here",
	[OP_SITE_OFF_BOUNDARY]	 = "the kernel finds no such instruction here",
	[OP_SITE_PROBE_FAILED]	 = "the kprobe could not be set",
	[OP_SITE_HIDDEN]	 = "another kprobe has replaced this instruction",
};

static const char *const miss_names[OP_NR_MISSES] = {
	[OP_MISS_NESTED]	= "nested",
	[OP_MISS_IN_KPROBE]	= "in_kprobe",
	[OP_MISS_IDLE]		= "idle",
	[OP_MISS_STRING]	= "string",
	[OP_MISS_TP_PRINTK]	= "tp_printk",
};

static u8 first_byte(const struct op_site *site)
{
	return READ_ONCE(*(const u8 *)site->address);
}

static int register_disabled(struct op_site *site)
{
	site->probe.addr = (kprobe_opcode_t *)site->address;
	site->probe.flags = KPROBE_FLAG_DISABLED;
	return register_kprobe(&site->probe);
}

/* A registered kprobe holds the original opcode. If the code differs, another has patched it. */
static bool is_probed_by_another(struct op_site *site)
{
	bool probed;

	if (register_disabled(site))
		return false;
	probed = site->probe.opcode != first_byte(site);
	unregister_kprobe(&site->probe);
	return probed;
}

/* register_kprobe() checks with the kernel's decoder that an instruction begins at the site. */
static int register_site(struct op_site *site)
{
	int err;

	op_site_prepare(site);
	err = register_disabled(site);
	site->registered = !err;
	if (err == -EINVAL)
		site->verdict = OP_SITE_FORBIDDEN;
	else if (err == -EILSEQ || (!err && site->probe.opcode != first_byte(site)))
		site->verdict = OP_SITE_OFF_BOUNDARY;
	else if (err)
		site->verdict = OP_SITE_PROBE_FAILED;
	return err == -ENOMEM ? err : 0;
}

static int find_and_register(struct op_region *region)
{
	int err = op_scan_region(region);
	struct op_site *site, *next;

	list_for_each_entry_safe(site, next, &region->sites, node) {
		if (err)
			break;
		if (site->verdict == OP_SITE_SOUND) {
			err = register_site(site);
		} else if (site->verdict == OP_SITE_HIDDEN && !is_probed_by_another(site)) {
			list_del(&site->node);
			kfree(site);
		}
		cond_resched();
	}
	if (err)
		op_region_forget(region);
	region->scanned = !err;
	return err;
}

static bool has_hidden_code(const struct op_region *region)
{
	const struct op_site *site;

	list_for_each_entry(site, &region->sites, node)
		if (site->verdict == OP_SITE_HIDDEN)
			return true;
	return false;
}

/* Probes in the kernel's init code are marked as gone once that code is freed. */
static bool is_usable(struct op_site *site)
{
	return site->verdict == OP_SITE_SOUND && !kprobe_gone(&site->probe);
}

int op_region_arm(struct op_region *region)
{
	struct op_site *site;
	int err;

	/* Scan again if another kprobe hid an instruction: it may have been removed since. */
	if (has_hidden_code(region))
		op_region_forget(region);
	err = region->scanned ? 0 : find_and_register(region);

	list_for_each_entry(site, &region->sites, node)
		if (is_usable(site) && enable_kprobe(&site->probe))
			site->verdict = OP_SITE_PROBE_FAILED;
	return err;
}

void op_region_disarm(struct op_region *region)
{
	struct op_site *site;

	list_for_each_entry(site, &region->sites, node)
		if (is_usable(site))
			disable_kprobe(&site->probe);
}

void op_region_forget(struct op_region *region)
{
	struct kprobe *batch[UNREGISTER_BATCH];
	struct op_site *site, *next;
	unsigned int count = 0;

	list_for_each_entry(site, &region->sites, node) {
		if (site->registered)
			batch[count++] = &site->probe;
		if (count == UNREGISTER_BATCH || list_is_last(&site->node, &region->sites)) {
			unregister_kprobes(batch, count);
			count = 0;
		}
	}
	list_for_each_entry_safe(site, next, &region->sites, node) {
		atomic_long_add(site->probe.nmissed, &op_portio_missed[OP_MISS_IN_KPROBE]);
		kfree(site);
	}
	INIT_LIST_HEAD(&region->sites);
	region->scanned = false;
}

enum state { ARMED, READY, REFUSED, HIDDEN, FREED, NR_STATES };

static const char *const state_names[NR_STATES] = {
	"armed", "ready", "refused", "hidden", "freed"
};

/* Checks for the breakpoint in the code itself, because debugfs can disarm all kprobes. */
static enum state state_of(struct op_site *site)
{
	if (site->verdict == OP_SITE_HIDDEN)
		return HIDDEN;
	if (site->verdict != OP_SITE_SOUND)
		return REFUSED;
	if (kprobe_gone(&site->probe))
		return FREED;
	return !kprobe_disabled(&site->probe) && first_byte(site) == INT3_INSN_OPCODE ? ARMED :
										       READY;
}

static void show_site(struct seq_file *out, struct op_site *site)
{
	const struct op_insn *insn = &site->insn;

	seq_printf(out, "%-7s ", state_names[state_of(site)]);
	if (site->verdict == OP_SITE_HIDDEN)
		seq_puts(out, "?");
	else
		seq_printf(out, "%s%s%c", insn->write ? "out" : "in", insn->string ? "s" : "",
			   "bwl"[insn->width / 2]);
	seq_printf(out, " %pS", (void *)site->address);
	if (site->verdict != OP_SITE_SOUND)
		seq_printf(out, ": %s", reasons[site->verdict]);
	seq_putc(out, '\n');
}

#define for_each_site(site, region, regions)		\
	list_for_each_entry(region, regions, node)	\
		list_for_each_entry(site, &(region)->sites, node)

void op_regions_show(struct seq_file *out, struct list_head *regions)
{
	unsigned long counts[NR_STATES] = {}, missed[OP_NR_MISSES], total = 0;
	struct op_region *region;
	struct op_site *site;
	unsigned int i;

	for (i = 0; i < OP_NR_MISSES; i++)
		missed[i] = atomic_long_read(&op_portio_missed[i]);
	for_each_site(site, region, regions) {
		counts[state_of(site)]++;
		missed[OP_MISS_IN_KPROBE] += site->probe.nmissed;
	}

	seq_printf(out, "found: %lu\n",
		   counts[ARMED] + counts[READY] + counts[REFUSED] + counts[FREED]);
	for (i = 0; i < NR_STATES; i++)
		seq_printf(out, "%s: %lu\n", state_names[i], counts[i]);
	for (i = 0; i < OP_NR_MISSES; i++) {
		seq_printf(out, "missed_%s: %lu\n", miss_names[i], missed[i]);
		total += missed[i];
	}
	seq_printf(out, "missed: %lu\n\n", total);
	for_each_site(site, region, regions)
		show_site(out, site);
}
