// SPDX-License-Identifier: GPL-2.0
/* An x86 length decoder that also recognises port instructions. */
#include "arch/x86/portio/decode.h"

#define MAX_LENGTH	15

/*
 * What follows each opcode, after the maps in appendix A of Intel's Software
 * Developer's Manual, volume 2:
 *
 *   .  nothing             m  ModRM                 r  ModRM that names a register
 *   b  1 byte              B  ModRM and 1 byte      w  2 bytes
 *   z  2 or 4 bytes        Z  ModRM and the same    v  2, 4 or 8 bytes
 *   a  an address          f  a far pointer         e  3 bytes
 *   t  ModRM, and for TEST an operand               p  (it is a prefix)
 *   2  the second map      3  opcode and ModRM      4  opcode, ModRM and 1 byte
 *   V  the rest of a VEX, EVEX or XOP prefix        x  (it is undefined)
 */
static const char first_map[] =
	/* 0123456789abcdef */
	"mmmmbz..mmmmbz.2"	/* 0 */
	"mmmmbz..mmmmbz.."	/* 1 */
	"mmmmbzp.mmmmbzp."	/* 2 */
	"mmmmbzp.mmmmbzp."	/* 3 */
	"................"	/* 4 */
	"................"	/* 5 */
	"..VmppppzZbB...."	/* 6 */
	"bbbbbbbbbbbbbbbb"	/* 7 */
	"BZBBmmmmmmmmmmmV"	/* 8 */
	"..........f....."	/* 9 */
	"aaaa....bz......"	/* a */
	"bbbbbbbbvvvvvvvv"	/* b */
	"BBw.VVBZe.w..b.."	/* c */
	"mmmmbb..mmmmmmmm"	/* d */
	"bbbbbbbbzzfb...."	/* e */
	"p.pp..tt......mm";	/* f */

static const char second_map[] =
	/* 0123456789abcdef */
	"mmmmx.....x.xm.B"	/* 0 */
	"mmmmmmmmmmmmmmmm"	/* 1 */
	"rrrrrxrxmmmmmmmm"	/* 2 */
	"......x.3x4xxxxx"	/* 3 */
	"mmmmmmmmmmmmmmmm"	/* 4 */
	"mmmmmmmmmmmmmmmm"	/* 5 */
	"mmmmmmmmmmmmmmmm"	/* 6 */
	"BBBBmmm.mmxxmmmm"	/* 7 */
	"zzzzzzzzzzzzzzzz"	/* 8 */
	"mmmmmmmmmmmmmmmm"	/* 9 */
	"...mBmmm...mBmmm"	/* a */
	"mmmmmmmmmmBmmmmm"	/* b */
	"mmBmBBBm........"	/* c */
	"mmmmmmmmmmmmmmmm"	/* d */
	"mmmmmmmmmmmmmmmm"	/* e */
	"mmmmmmmmmmmmmmmm";	/* f */

struct decoder {
	const unsigned char *code;
	size_t available, at;
	bool long_mode, operand16, operand64, short_address, repeat, repeat_unequal, odd_prefix;
};

/* Returns 0 past the end of the code. op_decode() detects that afterwards, from d->at. */
static inline unsigned char peek(const struct decoder *d)
{
	return d->at < d->available ? d->code[d->at] : 0;
}

static inline unsigned char take(struct decoder *d)
{
	unsigned char byte = peek(d);

	d->at++;
	return byte;
}

/* Consumes the prefixes, and returns the first byte that is not one. */
static unsigned char take_prefixes(struct decoder *d)
{
	for (;;) {
		unsigned char byte = take(d);
		bool rex = d->long_mode && (byte & 0xf0) == 0x40;

		if ((!rex && first_map[byte] != 'p') || d->at > MAX_LENGTH)
			return byte;
		/* A REX prefix has effect only if it is the last prefix. */
		d->operand64 = rex && (byte & 8);
		if (byte == 0x66 && !d->operand16)
			d->operand16 = true;
		else if (byte == 0xf3 && !d->repeat)
			d->repeat = true;
		else
			d->odd_prefix = true;
		d->short_address |= byte == 0x67;
		d->repeat_unequal |= byte == 0xf2;
	}
}

/* Consumes a ModRM byte with its SIB byte and displacement. Returns the reg field. */
static unsigned int take_modrm(struct decoder *d)
{
	unsigned int modrm = take(d), mod = modrm >> 6, base = modrm & 7;

	if (mod == 3)
		return modrm >> 3 & 7;
	if (d->short_address && !d->long_mode) {
		d->at += mod == 0 && base == 6 ? 2 : mod;
	} else {
		if (base == 4)
			base = take(d) & 7;
		d->at += mod == 2 || (mod == 0 && base == 5) ? 4 : mod;
	}
	return modrm >> 3 & 7;
}

static unsigned int operand_size(const struct decoder *d)
{
	return d->operand16 && !d->operand64 ? 2 : 4;
}

static bool take_operands(struct decoder *d, char shape)
{
	switch (shape) {
	case '.':
		return true;
	case 'm':
		take_modrm(d);
		return true;
	case 'B':
		take_modrm(d);
		d->at++;
		return true;
	case 'Z':
		take_modrm(d);
		d->at += operand_size(d);
		return true;
	case 'b':
	case 'r':
		d->at++;
		return true;
	case 'w':
		d->at += 2;
		return true;
	case 'e':
		d->at += 3;
		return true;
	case 'z':
		d->at += operand_size(d);
		return true;
	case 'v':
		d->at += d->operand64 ? 8 : operand_size(d);
		return true;
	case 'f':
		d->at += operand_size(d) + 2;
		return true;
	case 'a':
		d->at += (d->long_mode ? 8 : 4) >> d->short_address;
		return true;
	default:
		return false;
	}
}

static bool take_vector(struct decoder *d, unsigned char escape)
{
	unsigned int map = 1;
	char shape;

	/*
	 * These bytes also encode POP and, in 32-bit code, LES, LDS and BOUND. The next
	 * byte decides.
	 */
	if (escape == 0x8f ? !(peek(d) & 0x38) : !d->long_mode && peek(d) < 0xc0)
		return take_operands(d, 'm');
	if (escape != 0xc5)
		map = take(d) & (escape == 0x62 ? 7 : 31);
	d->at += escape == 0x62 ? 2 : 1;
	shape = second_map[take(d)];

	switch (map) {
	case 1:
		return take_operands(d, shape == 'x' ? 'm' : shape);
	case 2:
	case 5:
	case 6:
	case 9:
		return take_operands(d, 'm');
	case 3:
	case 8:
		return take_operands(d, 'B');
	case 7:
	case 10:
		return take_operands(d, 'Z');
	default:
		return false;
	}
}

/*
 * The kernel asks Xen or KVM to emulate an instruction by putting ud2 and "xen" or "kvm"
 * before it. Skip the name, or its "n" or "m" would decode as a port instruction.
 */
static bool take_hypervisor_name(struct decoder *d)
{
	const unsigned char *name = d->code + d->at;

	if (d->at + 3 > d->available || (!(name[0] == 'x' && name[1] == 'e' && name[2] == 'n') &&
					 !(name[0] == 'k' && name[1] == 'v' && name[2] == 'm')))
		return false;
	d->at += 3;
	return true;
}

static enum op_insn_kind take_second_map(struct decoder *d)
{
	unsigned char opcode = take(d);
	char shape = second_map[opcode];

	if (opcode == 0x0b)
		return take_hypervisor_name(d) ? OP_INSN_OTHER : OP_INSN_LEAVES;
	/* AMD's EXTRQ and INSERTQ: a ModRM that names registers, and 2 bytes. */
	if (opcode == 0x78 && (d->operand16 || d->repeat_unequal))
		shape = 'e';
	if (shape == '3' || shape == '4') {
		d->at++;
		shape = shape == '3' ? 'm' : 'B';
	}
	return take_operands(d, shape) ? OP_INSN_OTHER : OP_INSN_INVALID;
}

static enum op_insn_kind take_port_access(struct decoder *d, struct op_insn *insn,
					  unsigned char opcode)
{
	insn->opcode = opcode;
	insn->width = opcode & 1 ? operand_size(d) : 1;
	insn->write = opcode & 2;
	insn->string = opcode < 0x80;
	insn->immediate = !(opcode & 8);
	insn->repeated = d->repeat;
	insn->port = insn->immediate ? take(d) : 0;
	if (d->odd_prefix || (d->repeat && !insn->string) || (d->operand16 && insn->width == 1))
		return OP_INSN_ODD_PORT;
	return OP_INSN_PORT;
}

static enum op_insn_kind take_instruction(struct decoder *d, struct op_insn *insn)
{
	unsigned char opcode = take_prefixes(d);
	enum op_insn_kind kind = OP_INSN_OTHER;

	switch (opcode) {
	case 0x0f:
		return take_second_map(d);
	case 0x62: case 0x8f: case 0xc4: case 0xc5:
		return take_vector(d, opcode) ? OP_INSN_OTHER : OP_INSN_INVALID;
	case 0x6c ... 0x6f: case 0xe4 ... 0xe7: case 0xec ... 0xef:
		return take_port_access(d, insn, opcode);
	case 0xf6: case 0xf7:
		if (take_modrm(d) < 2)
			d->at += opcode & 1 ? operand_size(d) : 1;
		return OP_INSN_OTHER;
	case 0xff:
		/* With a reg field of 2 to 5, this is an indirect call or jump. */
		return take_modrm(d) - 2 < 4 ? OP_INSN_LEAVES : OP_INSN_OTHER;
	case 0xcc:
		return OP_INSN_INT3;
	case 0xe9:
		kind = d->at == 1 ? OP_INSN_JMP32 : OP_INSN_LEAVES;
		break;
	case 0xc2: case 0xc3: case 0xca: case 0xcb: case 0xcf: case 0xe8: case 0xeb:
		kind = OP_INSN_LEAVES;
		break;
	case 0x06: case 0x07: case 0x0e: case 0x16: case 0x17: case 0x1e: case 0x1f:
	case 0x27: case 0x2f: case 0x37: case 0x3f: case 0x60: case 0x61: case 0x82:
	case 0x9a: case 0xce: case 0xd4: case 0xd5: case 0xea:
		if (d->long_mode)
			return OP_INSN_INVALID;
		break;
	default:
		break;
	}
	return take_operands(d, first_map[opcode]) ? kind : OP_INSN_INVALID;
}

void op_decode(struct op_insn *insn, const unsigned char *code, size_t available, bool long_mode)
{
	struct decoder d = { .code = code, .available = available, .long_mode = long_mode };

	insn->kind = take_instruction(&d, insn);
	insn->length = d.at;
	if (insn->kind == OP_INSN_INVALID || d.at > MAX_LENGTH) {
		insn->kind = OP_INSN_INVALID;
		insn->length = 1;
	} else if (d.at > available) {
		insn->kind = OP_INSN_CUT_SHORT;
		insn->length = available;
	}
}
