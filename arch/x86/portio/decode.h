/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the length of an x86 instruction, and whether it does port I/O. Builds in user space. */
#ifndef OPROFILE_PORTIO_DECODE_H
#define OPROFILE_PORTIO_DECODE_H

#ifdef __KERNEL__
#include <linux/types.h>
#else
#include <stdbool.h>
#include <stddef.h>
#endif

enum op_insn_kind {
	OP_INSN_OTHER,
	OP_INSN_PORT,		/* in, out, ins or outs */
	OP_INSN_ODD_PORT,	/* the same, with a prefix that no compiler gives it */
	OP_INSN_INT3,
	OP_INSN_JMP32,
	OP_INSN_LEAVES,		/* any other jump, call, return or trap: padding may follow */
	OP_INSN_INVALID,	/* its length is given as 1 */
	OP_INSN_CUT_SHORT,	/* its length is all that was available */
};

struct op_insn {
	unsigned char kind;
	unsigned char length;

	/* For port I/O only. */
	unsigned char opcode;
	unsigned char width;	/* in bytes */
	unsigned char port;	/* if immediate */
	bool write, immediate, string, repeated;
};

/* Decodes one instruction. Reads at most @available bytes, which must be at least 1. */
void op_decode(struct op_insn *insn, const unsigned char *code, size_t available, bool long_mode);

#endif /* OPROFILE_PORTIO_DECODE_H */
