// SPDX-License-Identifier: GPL-2.0
/* A function's instructions, with the samples of each in the margin. */
#include "tools/host/opannotate/assembly.h"

#include <inttypes.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/text.h"
#include "tools/host/common/symbol_names.h"
#include "tools/host/opannotate/code.h"
#include "tools/host/opannotate/margin.h"
#include "tools/host/opannotate/source.h"

#define RAW_BYTES_WIDTH	21

struct walk {
	FILE *out;
	struct annotation *annotation;
	const struct function *function;
	const struct assembly_style *style;
	struct code code;
	size_t next_address;		/* the index of the next sampled address to show */
	const struct source_file *file;	/* of the last source line shown */
	unsigned int line;
	/* An x86 instruction failed to decode; see bytes_before_next_sample(). */
	bool out_of_step;
};

static const char *advice_for_missing_code(const struct op_image *image)
{
	if (image->kind == OP_IMAGE_KERNEL)
		return "name the kernel's file with --vmlinux";
	if (image->kind == OP_IMAGE_ANONYMOUS)
		return "generated code is not recorded";
	return "name its file's place with --root or --image-path";
}

bool has_assembly(struct function *function)
{
	struct binary *binary = function->binary;
	struct code code;

	if (!binary->code && !binary->warned_of_code) {
		const struct op_elf *file = op_image_code(binary->images, binary->image);

		binary->code = file ? code_index_new(binary->image) : NULL;
		binary->warned_of_code = !binary->code;
		if (!binary->code)
			op_warn("warning: no assembly for %s: %s", binary->image->path,
				file ? "only x86, ARM and AArch64 code can be disassembled" :
				       advice_for_missing_code(binary->image));
	}
	if (!binary->code)
		return false;
	if (code_find(binary->code, function->symbol, &code))
		return true;
	op_warn("warning: no assembly for %s: %s does not hold it, or has two of that name",
		op_shown_name(function->symbol), binary->image->binary->path);
	return false;
}

static void put_source_line(struct walk *walk, uint64_t vaddr)
{
	unsigned int line = 0;
	struct source_file *file = annotation_line(walk->annotation, walk->function->binary, vaddr,
						   &line);

	if (!file || !line || (file == walk->file && line == walk->line))
		return;
	walk->file = file;
	walk->line = line;
	if (!walk->style->shows_source(file))
		return;
	read_source(file);
	put_margin(walk->out, walk->annotation, NULL, 0);
	if (line <= file->lines.count) {
		put_source_text(walk->out, file->lines.at[line - 1]);
		fputc(' ', walk->out);
	}
	fputs("/* ", walk->out);
	op_put_text(walk->out, op_basename(file->path));
	fprintf(walk->out, ":%u */\n", line);
}

/*
 * Prints the margin and address of an instruction. A sample can fall inside it, as
 * after a jump over a prefix, and is then added to the instruction's own.
 */
static void put_address(struct walk *walk, uint64_t offset, size_t size)
{
	const struct function *function = walk->function;
	uint64_t vaddr = function->symbol->start + offset;
	bool sampled = false;
	int width = 0;

	for (; walk->next_address < function->addresses.count; walk->next_address++) {
		uint64_t address = function->addresses.at[walk->next_address];

		if (address >= vaddr + size && offset + size < walk->code.bytes.left)
			break;
		annotation_move(walk->annotation, function, address, vaddr);
		sampled = true;
	}
	put_margin(walk->out, walk->annotation, sampled ? function : NULL, vaddr);
	fprintf(walk->out, "%8" PRIx64 ":\t", vaddr);
	if (!walk->style->raw_bytes)
		return;
	for (size_t i = 0; i < size; i++)
		width += fprintf(walk->out, "%02x ", walk->code.bytes.at[offset + i]);
	fprintf(walk->out, "%*s\t", width < RAW_BYTES_WIDTH ? RAW_BYTES_WIDTH - width : 0, "");
}

/* This and put_instruction() return the number of bytes that they listed. */
static size_t put_data(struct walk *walk, uint64_t offset, uint64_t left)
{
	struct op_cursor bytes = walk->code.bytes;
	uint64_t vaddr = walk->function->symbol->start + offset;
	size_t size = left >= 4 && vaddr % 4 == 0 ? 4 : left >= 2 && vaddr % 2 == 0 ? 2 : 1;

	op_take(&bytes, offset);
	put_address(walk, offset, size);
	if (size == 4)
		fprintf(walk->out, ".word\t0x%08x\n", op_u32(&bytes));
	else if (size == 2)
		fprintf(walk->out, ".short\t0x%04x\n", op_u16(&bytes));
	else
		fprintf(walk->out, ".byte\t0x%02x\n", op_u8(&bytes));
	return size;
}

static void put_target(const struct walk *walk, uint64_t target)
{
	const struct binary *binary = walk->function->binary;
	struct op_symbol *symbol = op_symtab_find(&binary->image->symtab, target) ?:
				   op_image_nameless_function(binary->images, binary->image, target);

	if (!symbol || walk->code.relocatable)
		return;
	fputs(" <", walk->out);
	op_put_text(walk->out, op_shown_name(symbol));
	if (target != symbol->start)
		fprintf(walk->out, "+0x%" PRIx64, target - symbol->start);
	fputc('>', walk->out);
}

/*
 * After an x86 instruction that capstone does not know, we no longer know where
 * instructions start. A sampled address is a true start, so no instruction may extend
 * across one.
 */
static uint64_t bytes_before_next_sample(const struct walk *walk, uint64_t vaddr,
					 const struct code_run *run)
{
	const uint64_t *addresses = walk->function->addresses.at;
	size_t count = walk->function->addresses.count;
	size_t next = op_count_up_to(addresses, count, sizeof(*addresses), vaddr);

	if (!walk->out_of_step || next == count)
		return run->size;
	return op_min(run->size, addresses[next] - vaddr);
}

static size_t put_instruction(struct walk *walk, uint64_t offset, const struct code_run *run)
{
	uint64_t vaddr = walk->function->symbol->start + offset;
	struct op_instruction instruction;

	if (walk->style->shows_source)
		put_source_line(walk, vaddr);
	if (!op_disassemble(walk->style->disassembler, run->isa, walk->code.bytes.at + offset,
			    bytes_before_next_sample(walk, vaddr, run), vaddr, &instruction))
		walk->out_of_step = run->isa == OP_ISA_X86_32 || run->isa == OP_ISA_X86_64;
	put_address(walk, offset, instruction.size);
	fprintf(walk->out, "%s%s%s", instruction.mnemonic, *instruction.operands ? "\t" : "",
		instruction.operands);
	if (instruction.has_target)
		put_target(walk, instruction.target);
	fputc('\n', walk->out);
	return instruction.size;
}

void list_assembly(FILE *out, struct annotation *annotation, const struct function *function,
		   const struct assembly_style *style)
{
	struct walk walk = { out, annotation, function, style };
	const struct op_image *image = function->binary->image;

	code_find(function->binary->code, function->symbol, &walk.code);
	put_margin(out, annotation, NULL, 0);
	op_put_text(out, image->path);
	fputs(walk.code.relocatable ? ", before relocation:\n" : ":\n", out);
	fprintf(out, "%0*" PRIx64 " <", image->binary->header.e_ident[EI_CLASS] == ELFCLASS64 ? 16 : 8,
		function->symbol->start);
	op_put_text(out, op_shown_name(function->symbol));
	fputs(">:", out);
	put_total(out, annotation, function);
	fputc('\n', out);
	for (uint64_t offset = 0; offset < walk.code.bytes.left;) {
		struct code_run run = code_run_at(&walk.code, offset);

		offset += run.is_data ? put_data(&walk, offset, run.size) :
					put_instruction(&walk, offset, &run);
	}
	fputc('\n', out);
}
