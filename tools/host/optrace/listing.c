// SPDX-License-Identifier: GPL-2.0
/* Prints instructions, events and errors as text or JSON, with their symbols and lines. */
#include "tools/host/optrace/listing.h"

#include <inttypes.h>

#include "tools/common/json.h"
#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/text.h"
#include "tools/lib/elf/demangle.h"

/* The result is cached: searching DWARF is slow, and a trace repeats its addresses. */
static const char *find_inlined(struct listing *listing, struct op_source *source,
				const struct op_frame *frame)
{
	const char *name = op_hash_get(&listing->inlined, frame->ip);
	struct op_source_line lines[OP_MAX_INLINES];

	if (!name) {
		name = "";
		if (op_source_inlines(source, frame->vaddr, lines) > 1 && lines[0].function)
			name = op_keep(op_demangle(lines[0].function) ?:
				       op_format("%s", lines[0].function));
		op_hash_put(&listing->inlined, frame->ip, (void *)name);
	}
	return *name ? name : NULL;
}

static struct place find_place(struct listing *listing, uint64_t ip)
{
	struct place place = {};
	struct op_source *source;

	op_profile_resolve(listing->profile, listing->thread->process->space, ip, false,
			   &place.frame);
	source = op_image_source(&listing->profile->images, place.frame.image);
	if (!source || !op_source_line(source, place.frame.vaddr, &place.line) || !place.line.line)
		place.line = (struct op_source_line){};
	else
		place.inlined = find_inlined(listing, source, &place.frame);
	return place;
}

/* Returns false for an instruction that libipt could step over but capstone cannot name. */
static bool disassemble(const struct listing *listing, const struct op_pt_item *item,
			struct op_instruction *instruction)
{
	struct op_cursor code = op_pt_code(listing->thread->process, item->ip);
	enum op_isa isa = item->bits == 16 ? OP_ISA_X86_16 :
			  item->bits == 32 ? OP_ISA_X86_32 : OP_ISA_X86_64;

	return op_disassemble(listing->disassembler, isa, code.at, code.left, item->ip, instruction);
}

static void describe_error(const struct op_pt_item *item, char *text, size_t size)
{
	if (item->ip)
		snprintf(text, size, "%s: 0x%016" PRIx64, item->text, item->ip);
	else
		snprintf(text, size, "%s", item->text);
}

static void add_json_symbols(struct listing *listing, const struct op_pt_item *item)
{
	struct place place = find_place(listing, item->ip);
	const char *function = place.frame.symbol ? op_symbol_name(place.frame.symbol) : NULL;
	struct json *json = &listing->json;
	struct op_instruction instruction;

	json_string(json, "module", place.frame.image->name);
	json_string(json, "symbol", place.inlined ?: function);
	json_string(json, "mnemonic",
		    disassemble(listing, item, &instruction) ? instruction.mnemonic : NULL);
	if (!place.line.file)
		return;
	json_string(json, "source", place.line.file);
	json_uint(json, "line", place.line.line);
	json_uint(json, "column", place.line.column);
}

static void add_json(struct listing *listing, const struct op_pt_item *item)
{
	struct json *json = &listing->json;
	char error[128];

	json_open(json, NULL, '{');
	json_uint(json, "id", item->id);
	if (listing->with_tsc || !listing->raw)
		json_printf(json, "tsc", item->tsc == OP_PT_NO_TSC ? "null" : "\"%" PRIu64 "\"",
			    item->tsc);
	if (item->kind == OP_PT_EVENT) {
		json_string(json, "event", item->text);
		if (item->changes_cpu)
			json_uint(json, "cpuId", item->cpu);
	} else if (item->kind == OP_PT_ERROR) {
		describe_error(item, error, sizeof(error));
		json_string(json, "error", error);
	} else {
		json_printf(json, "loadAddress", "\"0x%" PRIx64 "\"", item->ip);
		if (!listing->raw)
			add_json_symbols(listing, item);
	}
	json_close(json, '}');
}

static void print_heading(struct listing *listing, uint64_t ip)
{
	struct place place = find_place(listing, ip), last = listing->last;
	struct op_symbol *symbol = place.frame.symbol;
	FILE *out = listing->json.out;

	if (place.frame.image == last.frame.image && symbol == last.frame.symbol &&
	    place.inlined == last.inlined && place.line.file == last.line.file &&
	    place.line.line == last.line.line)
		return;
	listing->last = place;
	fputs("  ", out);
	op_put_text(out, place.frame.image->name);
	fputc('`', out);
	op_put_text(out, symbol ? op_symbol_name(symbol) : "(none)");
	if (symbol && place.frame.vaddr != symbol->start)
		fprintf(out, " + %" PRIu64, place.frame.vaddr - symbol->start);
	if (place.inlined) {
		fputs(" [inlined] ", out);
		op_put_text(out, place.inlined);
	}
	if (place.line.file) {
		fputs(" at ", out);
		op_put_text(out, op_basename(place.line.file));
		fprintf(out, place.line.column ? ":%u:%u" : ":%u", place.line.line,
			place.line.column);
	}
	fputc('\n', out);
}

static void print_instruction(const struct listing *listing, const struct op_pt_item *item)
{
	FILE *out = listing->json.out;
	struct op_instruction instruction;

	fprintf(out, "0x%016" PRIx64, item->ip);
	if (listing->raw)
		return;
	disassemble(listing, item, &instruction);
	if (instruction.operands[0])
		fprintf(out, "    %-6s %s", instruction.mnemonic, instruction.operands);
	else
		fprintf(out, "    %s", instruction.mnemonic);
}

static void add_text(struct listing *listing, const struct op_pt_item *item)
{
	FILE *out = listing->json.out;
	char error[128];

	if (item->kind == OP_PT_INSTRUCTION && !listing->raw)
		print_heading(listing, item->ip);
	if (item->kind == OP_PT_ERROR && !listing->in_gap)
		fputs("    ...missing instructions\n", out);
	listing->in_gap = item->kind == OP_PT_ERROR;

	fprintf(out, "    %" PRIu64 ": ", item->id);
	if (listing->with_tsc)
		fprintf(out, item->tsc == OP_PT_NO_TSC ? "[tsc=unavailable] " : "[tsc=%" PRIu64 "] ",
			item->tsc);
	if (item->kind == OP_PT_EVENT) {
		fprintf(out, "(event) %s", item->text);
		if (item->changes_cpu)
			fprintf(out, " [new CPU=%u]", item->cpu);
	} else if (item->kind == OP_PT_ERROR) {
		describe_error(item, error, sizeof(error));
		fprintf(out, "(error) %s", error);
		listing->last.frame.image = NULL;
	} else {
		print_instruction(listing, item);
	}
	fputc('\n', out);
}

void listing_begin(struct listing *listing, const struct op_pt_thread *thread)
{
	listing->thread = thread;
	listing->last.frame.image = NULL;
	listing->in_gap = false;
	if (listing->as_json)
		json_open(&listing->json, NULL, '[');
	else
		fprintf(listing->json.out, "thread #%zu: tid = %u\n", thread->index + 1,
			thread->tid);
}

void listing_add(struct listing *listing, const struct op_pt_item *item)
{
	if (listing->as_json)
		add_json(listing, item);
	else
		add_text(listing, item);
}

void listing_end(struct listing *listing, bool exhausted)
{
	op_hash_clear(&listing->inlined, NULL);
	if (listing->as_json)
		json_close(&listing->json, ']');
	else if (exhausted)
		fputs("    no more data\n", listing->json.out);
}
