/* SPDX-License-Identifier: GPL-2.0 */
/* Disassembles machine code with capstone, so that no cross binutils are needed. */
#ifndef OPROFILE_LIB_ELF_DISASSEMBLE_H
#define OPROFILE_LIB_ELF_DISASSEMBLE_H

#include <gelf.h>

#include "tools/lib/base/util.h"

enum op_isa {
	OP_ISA_X86_16,
	OP_ISA_X86_32,
	OP_ISA_X86_64,
	OP_ISA_ARM,		/* little-endian instructions, which BE8 files have too */
	OP_ISA_THUMB,
	OP_ISA_AARCH64,
	OP_ISA_COUNT
};

/* The strings are valid until the next call of op_disassemble(). */
struct op_instruction {
	size_t size;
	const char *mnemonic;
	const char *operands;	/* "" if it has none */
	bool has_target;	/* it is a direct jump or call */
	uint64_t target;
	bool is_call;
	bool ends_flow;		/* an unconditional return or jump */
};

struct op_disassembler;

/* Gets a file's instruction set, apart from Thumb. Returns false if we cannot decode it. */
bool op_isa_of_elf(const GElf_Ehdr *header, enum op_isa *isa);

/* x86 is written in AT&T's syntax, as objdump does, unless @intel_syntax. */
struct op_disassembler *op_disassembler_open(bool intel_syntax);
void op_disassembler_close(struct op_disassembler *disassembler);

/*
 * Decodes the first instruction of @code, which is at @address. If the bytes are no
 * instruction, returns false and gives "(bad)" with the number of bytes to skip.
 * Decode Thumb code in order, since an IT instruction affects those after it.
 */
bool op_disassemble(struct op_disassembler *disassembler, enum op_isa isa, const void *code,
		    size_t size, uint64_t address, struct op_instruction *instruction);

#endif /* OPROFILE_LIB_ELF_DISASSEMBLE_H */
