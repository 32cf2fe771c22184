// SPDX-License-Identifier: GPL-2.0
/*
 * compare_cfi FILE: checks the unwinder's reader of .eh_frame and .debug_frame against
 * libdw's, over all the code in FILE. At the first and last address of each of libdw's
 * rows, both unwind the same made-up registers and stack. Where libdw has no row, the
 * unwinder must have no rule. Prints the number of rows, or fails at a difference.
 */
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <endian.h>
#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/common/unwind/cfi_program.h"
#include "tools/lib/profile/unwinding.h"

#define STACK		0x40000000
#define STACK_SIZE	(4 << 20)
#define MAX_OPERANDS	64

static struct op_frame_state start;

/* Every register and stack word is different, and points into the middle of the stack. */
static void make_state(const struct op_machine *machine)
{
	static uint8_t stack[STACK_SIZE];

	for (uint64_t at = 0; at < STACK_SIZE; at += machine->word) {
		uint64_t word = htole64(STACK + STACK_SIZE / 4 + op_hash_mix(1, at) % 65536 * 8);

		memcpy(stack + at, &word, machine->word);
	}
	start = (struct op_frame_state){
		.machine = machine, .known = (2ULL << machine->pc) - 1, .stack_start = STACK,
		.stack = op_cursor(stack, STACK_SIZE, BYTE_ORDER == BIG_ENDIAN),
	};
	for (unsigned int i = 0; i <= machine->pc; i++)
		start.registers[i] = STACK + STACK_SIZE / 4 + 40008 * i;
}

/* Zero stands for a value that is not known. */
static uint64_t load(uint64_t address)
{
	uint64_t word;

	return op_state_read(&start, op_wrap_to_word(start.machine, address), &word) ? word : 0;
}

static uint64_t register_value(uint64_t number)
{
	number = op_register_number(start.machine, number);
	return number <= start.machine->pc ? start.registers[number] : 0;
}

static uint64_t combine(unsigned int atom, uint64_t left, uint64_t right)
{
	switch (atom) {
	case DW_OP_plus:
		return left + right;
	case DW_OP_minus:
		return left - right;
	case DW_OP_mul:
		return left * right;
	case DW_OP_and:
		return left & right;
	case DW_OP_or:
		return left | right;
	case DW_OP_shl:
		return left << right;
	case DW_OP_shr:
		return left >> right;
	case DW_OP_ge:
		return (int64_t)left >= (int64_t)right;
	case DW_OP_lt:
		return (int64_t)left < (int64_t)right;
	default:
		errx(1, "this test does not know the DWARF operation %#x", atom);
	}
}

/* libdw gives every rule as an expression. That is an address, unless it says otherwise. */
static uint64_t evaluate(const Dwarf_Op *op, size_t count, uint64_t cfa, bool is_address)
{
	uint64_t operands[MAX_OPERANDS] = {}, *top = operands + 1;

	for (; count--; op++) {
		unsigned int atom = op->atom;

		if (atom == DW_OP_regx)
			return register_value(op->number);
		if (atom == DW_OP_stack_value) {
			is_address = false;
		} else if (atom == DW_OP_call_frame_cfa) {
			*++top = cfa;
		} else if (atom == DW_OP_bregx) {
			*++top = register_value(op->number) + op->number2;
		} else if (atom >= DW_OP_breg0 && atom <= DW_OP_breg31) {
			*++top = register_value(atom - DW_OP_breg0) + op->number;
		} else if (atom >= DW_OP_lit0 && atom <= DW_OP_lit31) {
			*++top = atom - DW_OP_lit0;
		} else if (atom >= DW_OP_const1u && atom <= DW_OP_consts) {
			*++top = op->number;
		} else if (atom == DW_OP_plus_uconst) {
			*top += op->number;
		} else if (atom == DW_OP_deref) {
			*top = load(*top);
		} else if (atom == DW_OP_dup) {
			top[1] = top[0];
			top++;
		} else if (atom == DW_OP_drop) {
			top--;
		} else {
			top--;
			*top = combine(atom, top[0], top[1]);
		}
	}
	return is_address ? load(*top) : op_wrap_to_word(start.machine, *top);
}

static void compare_rule(Dwarf_Frame *frame, const struct op_rule *rule, uint64_t address)
{
	const struct op_machine *machine = start.machine;
	struct op_frame_state caller = start;
	Dwarf_Op room[3], *ops;
	uint64_t cfa;
	size_t count;
	bool signal;
	int link = dwarf_frame_info(frame, NULL, NULL, &signal);

	/* libdw gives up on DW_CFA_def_cfa_register after an expression. The unwinder does not. */
	if (dwarf_frame_cfa(frame, &ops, &count))
		return;
	/* arm64's rawmemchr() keeps its return address in a register that is not tracked. */
	if (op_register_number(machine, link) >= OP_REGISTERS) {
		if (rule->outermost || rule->values[machine->pc].how)
			errx(1, "%#" PRIx64 ": the caller cannot be known", address);
		return;
	}
	cfa = evaluate(ops, count, 0, false);
	op_rule_apply(rule, &caller);
	for (unsigned int i = 0; i <= machine->pc; i++) {
		int number = i == machine->pc ? link : (int)(i + machine->first_register);
		uint64_t ours = op_state_knows(&caller, i) ? caller.registers[i] : 0, theirs;

		if (dwarf_frame_register(frame, number, room, &ops, &count))
			errx(1, "%#" PRIx64 ": libdw has no register %d", address, number);
		theirs = count ? evaluate(ops, count, cfa, true) : register_value(number);
		if (ours != theirs)
			errx(1, "%#" PRIx64 ": register %u is %#" PRIx64 ", and %#" PRIx64 " in libdw",
			     address, i, ours, theirs);
	}
	/* The last register asked for was the return address. libdw marks "undefined" so. */
	if (rule->outermost != (!count && ops) || rule->signal != signal)
		errx(1, "%#" PRIx64 ": the kind of frame differs", address);
}

/* Returns the end of libdw's row at @address, or 0 if there is none. */
static uint64_t compare_at(Dwarf_CFI *theirs, const struct op_cfi_table *ours, uint64_t address)
{
	Dwarf_Frame *frame = NULL;
	bool has_row = theirs && !dwarf_cfi_addrframe(theirs, address, &frame);
	struct op_rule rule;
	Dwarf_Addr end = 0;

	if (op_cfi_rule(ours, address, &rule) != has_row)
		errx(1, "%#" PRIx64 ": only %s has a rule", address, has_row ? "libdw" : "ours");
	if (has_row) {
		compare_rule(frame, &rule, address);
		dwarf_frame_info(frame, NULL, &end, NULL);
		free(frame);
	}
	return end;
}

static size_t compare_segment(Dwarf_CFI *theirs, const struct op_cfi_table *ours,
			      const GElf_Phdr *segment)
{
	uint64_t address = segment->p_vaddr;
	size_t rows = 0;

	while ((theirs || ours->count) && address < segment->p_vaddr + segment->p_filesz) {
		uint64_t end = compare_at(theirs, ours, address);

		if (end > address + 1)
			compare_at(theirs, ours, end - 1);
		rows += !!end;
		address = op_max(end, address + 1);
	}
	return rows;
}

int main(int argc, char **argv)
{
	struct op_image image = { .binary = argc == 2 ? op_elf_open(argv[1]) : NULL };
	struct op_unwinding *unwinding = op_alloc(1, sizeof(*unwinding));
	struct op_unwind_image *ours = op_unwinding_image(unwinding, &image);
	Dwarf_CFI *eh_frame;
	size_t rows = 0;
	Dwarf *dwarf;

	if (!ours || !image.binary)
		errx(2, "usage: compare_cfi FILE, for a machine that can be unwound");
	make_state(ours->code.source.machine);
	eh_frame = dwarf_getcfi_elf(image.binary->elf);
	dwarf = dwarf_begin_elf(image.binary->elf, DWARF_C_READ, NULL);
	for (size_t i = 0; i < image.binary->segments.count; i++) {
		const GElf_Phdr *segment = &image.binary->segments.at[i];

		if (!(segment->p_flags & PF_X))
			continue;
		rows += compare_segment(eh_frame, &ours->code.eh_frame, segment);
		rows += compare_segment(dwarf_getcfi(dwarf), &ours->code.debug_frame, segment);
	}
	printf("%zu\n", rows);
	dwarf_end(dwarf);
	dwarf_cfi_end(eh_frame);
	op_unwinding_free(unwinding);
	op_elf_close(image.binary);
	return 0;
}
