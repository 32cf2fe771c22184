// SPDX-License-Identifier: GPL-2.0
/* Finds the port instructions in running code, one function at a time. */
#include <linux/kallsyms.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "arch/x86/portio/portio.h"
#include "driver/kernel/memory.h"

/* A write to this port enters the firmware, on some chipsets only a few instructions later. */
#define SMI_COMMAND_PORT	0xb2

struct function {
	unsigned long start, end;
	struct list_head sites;
	bool in_padding;	/* the rest of the symbol is zero padding, not code */
	bool undecodable, ragged, calls_firmware;
};

/* Parses sprint_symbol()'s text, since no other exported function gives a symbol's bounds. */
static noinline bool find_symbol(unsigned long address, unsigned long *start, unsigned long *end)
{
	unsigned long offset, size;
	char text[KSYM_SYMBOL_LEN];
	const char *numbers;

	sprint_symbol(text, address);
	numbers = strrchr(text, '+');
	if (!numbers || sscanf(numbers, "+%lx/%lx", &offset, &size) != 2 || offset >= size)
		return false;
	*start = address - offset;
	*end = *start + size;
	return true;
}

/* Whether this looks like another kprobe's breakpoint or jump. sites.c confirms it. */
static bool looks_probed(const struct op_insn *insn, const u8 *code, bool padding_may_follow)
{
	unsigned long target, start, end;
	s32 distance;

	if (insn->kind == OP_INSN_INT3)
		return !padding_may_follow;
	memcpy(&distance, code + 1, sizeof(distance));
	target = (unsigned long)code + insn->length + distance;
	return op_in_module_space(target) && abs(distance) >= PAGE_SIZE &&
	       !find_symbol(target, &start, &end);
}

static int add_site(struct function *function, const u8 *code, const struct op_insn *insn,
		    enum op_verdict verdict)
{
	struct op_site *site = kzalloc(sizeof(*site), OP_GFP);

	if (!site)
		return -ENOMEM;
	site->address = (unsigned long)code;
	site->insn = *insn;
	site->verdict = verdict;
	list_add_tail(&site->node, &function->sites);
	return 0;
}

static int examine(struct function *function, const u8 *code, const struct op_insn *insn,
		   bool padding_may_follow)
{
	switch (insn->kind) {
	case OP_INSN_PORT:
		function->calls_firmware |= insn->immediate && insn->port == SMI_COMMAND_PORT;
		return add_site(function, code, insn,
				function->in_padding ? OP_SITE_UNDECODABLE : OP_SITE_SOUND);
	case OP_INSN_ODD_PORT:
		return add_site(function, code, insn, OP_SITE_ODD_PREFIX);
	case OP_INSN_INT3:
	case OP_INSN_JMP32:
		if (!looks_probed(insn, code, padding_may_follow))
			return 0;
		return add_site(function, code, insn, OP_SITE_HIDDEN);
	case OP_INSN_INVALID:
	case OP_INSN_CUT_SHORT:
		function->ragged = true;
		function->undecodable |= !function->in_padding;
		return 0;
	default:
		return 0;
	}
}

static int decode_function(struct function *function)
{
	const u8 *code = (const u8 *)function->start, *end = (const u8 *)function->end;
	/* A symbol that begins with two breakpoints is padding itself. */
	bool padding_may_follow = end - code < 2 || code[1] == 0xcc;
	struct op_insn insn = {};
	int err = 0;

	for (; code < end && !err; code += insn.length) {
		op_decode(&insn, code, end - code, IS_ENABLED(CONFIG_X86_64));
		if (!code[0] && (end - code == 1 || (!code[1] && padding_may_follow)))
			function->in_padding = true;
		if (insn.kind != OP_INSN_OTHER)
			err = examine(function, code, &insn, padding_may_follow);
		padding_may_follow = insn.kind == OP_INSN_INT3 || insn.kind == OP_INSN_JMP32 ||
				     insn.kind == OP_INSN_LEAVES;
	}
	return err;
}

/*
 * Whether the instruction has an exception fixup, which would not apply to a fault in its
 * copy. Only modules can be checked, since the kernel's own exception table is not
 * exported.
 */
static bool has_fixup(const struct op_region *region, unsigned long address)
{
#ifdef CONFIG_MODULES
	const struct module *module = region->module;
	unsigned int i;

	for (i = 0; module && i < module->num_exentries; i++)
		if ((unsigned long)&module->extable[i].insn + module->extable[i].insn == address)
			return true;
#endif
	return false;
}

/*
 * register_kprobe() decodes the whole function too. If the last instruction runs past the
 * function's end and the next page is unmapped, it would fault.
 */
static bool would_fault(const struct function *function)
{
	u8 next;

	return function->ragged && copy_from_kernel_nofault(&next, (void *)function->end, 1);
}

static void judge(struct op_region *region, struct function *function)
{
	struct op_site *site, *next;

	list_for_each_entry_safe(site, next, &function->sites, node) {
		if (site->verdict == OP_SITE_HIDDEN && would_fault(function)) {
			list_del(&site->node);
			kfree(site);
		} else if (site->verdict != OP_SITE_SOUND) {
			continue;
		} else if (function->undecodable) {
			site->verdict = OP_SITE_UNDECODABLE;
		} else if (would_fault(function)) {
			site->verdict = OP_SITE_AT_PAGE_END;
		} else if (function->calls_firmware) {
			site->verdict = OP_SITE_CALLS_FIRMWARE;
		} else if (has_fixup(region, site->address)) {
			site->verdict = OP_SITE_HAS_FIXUP;
		}
	}
	list_splice_tail(&function->sites, &region->sites);
}

/* Fills region->sites. After a failure the list holds the sites found so far. */
int op_scan_region(struct op_region *region)
{
	unsigned long address = region->start;
	int err = 0;

	while (address < region->end && !err) {
		struct function function = { .sites = LIST_HEAD_INIT(function.sites) };

		cond_resched();
		if (!find_symbol(address, &function.start, &function.end)) {
			/* The kernel's code ends where its symbols do. */
			if (!region->module)
				break;
			address++;
			continue;
		}
		function.end = min(function.end, region->end);
		if (function.start == address && !op_is_copy(address)) {
			err = decode_function(&function);
			judge(region, &function);
		}
		address = function.end;
	}
	return err;
}
