// SPDX-License-Identifier: GPL-2.0
/* Drives capstone, with one engine for each instruction set. */
#include "tools/lib/elf/disassemble.h"

#include <capstone/capstone.h>
#include <stdlib.h>
#include <string.h>

/* A Thumb halfword whose upper byte is at least this starts a 32-bit instruction. */
#define THUMB_WIDE	0xe8

struct engine {
	csh handle;
	cs_insn *decoded;	/* NULL until the engine is first used */
};

struct op_disassembler {
	bool intel_syntax;
	struct engine engines[OP_ISA_COUNT];
};

static const struct {
	cs_arch arch;
	cs_mode mode;
	size_t unit;
} isas[OP_ISA_COUNT] = {
	[OP_ISA_X86_16]		= { CS_ARCH_X86, CS_MODE_16, 1 },
	[OP_ISA_X86_32]		= { CS_ARCH_X86, CS_MODE_32, 1 },
	[OP_ISA_X86_64]		= { CS_ARCH_X86, CS_MODE_64, 1 },
	[OP_ISA_ARM]		= { CS_ARCH_ARM, CS_MODE_ARM, 4 },
	[OP_ISA_THUMB]		= { CS_ARCH_ARM, CS_MODE_THUMB, 2 },
	[OP_ISA_AARCH64]	= { CS_ARCH_ARM64, CS_MODE_ARM, 4 },
};

bool op_isa_of_elf(const GElf_Ehdr *header, enum op_isa *isa)
{
	switch (header->e_machine) {
	case EM_386:
		*isa = OP_ISA_X86_32;
		return true;
	case EM_X86_64:
		*isa = OP_ISA_X86_64;
		return true;
	case EM_AARCH64:
		*isa = OP_ISA_AARCH64;
		return true;
	case EM_ARM:
		*isa = OP_ISA_ARM;
		return header->e_ident[EI_DATA] == ELFDATA2LSB || header->e_flags & EF_ARM_BE8;
	default:
		return false;
	}
}

struct op_disassembler *op_disassembler_open(bool intel_syntax)
{
	struct op_disassembler *disassembler = op_alloc(1, sizeof(*disassembler));

	disassembler->intel_syntax = intel_syntax;
	return disassembler;
}

void op_disassembler_close(struct op_disassembler *disassembler)
{
	for (size_t i = 0; disassembler && i < OP_ISA_COUNT; i++) {
		struct engine *engine = &disassembler->engines[i];

		if (engine->decoded)
			cs_free(engine->decoded, 1);
		if (engine->handle)
			cs_close(&engine->handle);
	}
	free(disassembler);
}

static struct engine *get_engine(struct op_disassembler *disassembler, enum op_isa isa)
{
	struct engine *engine = &disassembler->engines[isa];

	if (!engine->handle && cs_open(isas[isa].arch, isas[isa].mode, &engine->handle) == CS_ERR_OK) {
		if (isas[isa].arch == CS_ARCH_X86 && !disassembler->intel_syntax)
			cs_option(engine->handle, CS_OPT_SYNTAX, CS_OPT_SYNTAX_ATT);
		cs_option(engine->handle, CS_OPT_DETAIL, CS_OPT_ON);
		engine->decoded = cs_malloc(engine->handle);
	}
	return engine->decoded ? engine : NULL;
}

/* Gets the destination of a direct jump or call, which is its last operand. */
static bool find_target(const struct engine *engine, cs_arch arch, uint64_t *target)
{
	const cs_detail *detail = engine->decoded->detail;
	int last;

	if (!cs_insn_group(engine->handle, engine->decoded, CS_GRP_BRANCH_RELATIVE) &&
	    !cs_insn_group(engine->handle, engine->decoded, CS_GRP_JUMP) &&
	    !cs_insn_group(engine->handle, engine->decoded, CS_GRP_CALL))
		return false;
	if (arch == CS_ARCH_X86) {
		if (detail->x86.op_count != 1 || detail->x86.operands[0].type != X86_OP_IMM)
			return false;
		*target = detail->x86.operands[0].imm;
	} else if (arch == CS_ARCH_ARM) {
		last = detail->arm.op_count - 1;
		if (last < 0 || last > 1 || detail->arm.operands[last].type != ARM_OP_IMM)
			return false;
		*target = (uint32_t)detail->arm.operands[last].imm;
	} else {
		last = detail->arm64.op_count - 1;
		if (last < 0 || detail->arm64.operands[last].type != ARM64_OP_IMM)
			return false;
		*target = detail->arm64.operands[last].imm;
	}
	return true;
}

static bool arm_ends_flow(const cs_insn *decoded)
{
	const cs_arm *arm = &decoded->detail->arm;
	bool loads_list = decoded->id == ARM_INS_POP || decoded->id == ARM_INS_LDM;
	const cs_arm_op *written;

	if (arm->cc != ARM_CC_AL || !arm->op_count)
		return false;
	if (decoded->id == ARM_INS_B || decoded->id == ARM_INS_BX)
		return true;
	written = &arm->operands[loads_list ? arm->op_count - 1 : 0];
	return (loads_list || decoded->id == ARM_INS_LDR || decoded->id == ARM_INS_MOV) &&
	       written->type == ARM_OP_REG && written->reg == ARM_REG_PC;
}

static void classify(const cs_insn *decoded, cs_arch arch, struct op_instruction *instruction)
{
	unsigned int id = decoded->id;

	if (arch == CS_ARCH_X86) {
		instruction->is_call = id == X86_INS_CALL;
		instruction->ends_flow = id == X86_INS_RET || id == X86_INS_JMP ||
					 id == X86_INS_HLT || id == X86_INS_UD2;
	} else if (arch == CS_ARCH_ARM) {
		instruction->is_call = id == ARM_INS_BL || id == ARM_INS_BLX;
		instruction->ends_flow = arm_ends_flow(decoded);
	} else {
		instruction->is_call = id == ARM64_INS_BL || id == ARM64_INS_BLR;
		instruction->ends_flow = id == ARM64_INS_RET || id == ARM64_INS_BR ||
					 !strcmp(decoded->mnemonic, "b");
	}
}

bool op_disassemble(struct op_disassembler *disassembler, enum op_isa isa, const void *code,
		    size_t size, uint64_t address, struct op_instruction *instruction)
{
	const struct engine *engine = get_engine(disassembler, isa);
	const uint8_t *bytes = code;
	bool wide = isa == OP_ISA_THUMB && size > 1 && bytes[1] >= THUMB_WIDE;

	*instruction = (struct op_instruction){
		.size = op_min(size, wide ? 4 : isas[isa].unit), .mnemonic = "(bad)", .operands = "",
	};
	if (!engine || !cs_disasm_iter(engine->handle, &bytes, &size, &address, engine->decoded))
		return false;
	instruction->size = engine->decoded->size;
	instruction->mnemonic = engine->decoded->mnemonic;
	instruction->operands = engine->decoded->op_str;
	instruction->has_target = find_target(engine, isas[isa].arch, &instruction->target);
	classify(engine->decoded, isas[isa].arch, instruction);
	return true;
}
