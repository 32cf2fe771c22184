// SPDX-License-Identifier: GPL-2.0
/* Answers questions about one file's code, and caches the step for each place in it. */
#include "tools/common/unwind/object_code.h"

#include <stdlib.h>

#include "tools/common/unwind/cfi_program.h"

/* In every C library, _start makes its last call within this many bytes. */
#define ENTRY_SIZE	80

bool op_code_open(struct op_code *code, const struct op_code_source *source)
{
	const struct op_machine *machine = source->machine;
	struct op_section eh_frame = source->eh_frame;

	*code = (struct op_code){ .source = *source };
	if (!eh_frame.bytes.left) {
		eh_frame.address = op_cfi_eh_frame_address(machine, source->eh_frame_hdr);
		if (eh_frame.address)
			eh_frame.bytes = source->bytes_at(source->context, eh_frame.address);
	}
	/* Where a machine has its own format, even a file without unwind data has an .eh_frame. */
	code->has_tables = source->debug_frame.left ||
			   (machine->table_segment ? machine->table_has_rules(code) :
						     eh_frame.bytes.left);
	code->functions = calloc(1, sizeof(*code->functions));
	if (code->functions &&
	    op_cfi_open_eh_frame(&code->eh_frame, machine, eh_frame, source->eh_frame_hdr) &&
	    op_cfi_open_debug_frame(&code->debug_frame, machine, source->debug_frame))
		return true;
	op_code_close(code);
	return false;
}

void op_code_close(struct op_code *code)
{
	op_cfi_close(&code->eh_frame);
	op_cfi_close(&code->debug_frame);
	op_address_table_clear(&code->steps, free);
	if (code->functions)
		op_function_cache_clear(code->functions);
	free(code->functions);
	code->functions = NULL;
}

const struct op_step *op_code_step(struct op_code *code, uint64_t place, bool interrupted)
{
	uint64_t key = op_site_key(place, interrupted);
	struct op_step *step = op_address_table_get(&code->steps, key);

	if (step)
		return step;
	step = calloc(1, sizeof(*step));
	if (!step || !op_address_table_add(&code->steps, key, step)) {
		free(step);
		return NULL;
	}
	code->source.machine->find_step(code, place, interrupted, step);
	return step;
}

struct op_cursor op_code_instructions(const struct op_code *code, uint64_t address)
{
	struct op_cursor bytes = code->source.bytes_at(code->source.context, address);

	bytes.swap = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
	return bytes;
}

bool op_code_function(const struct op_code *code, uint64_t address, struct op_function *function)
{
	return code->source.function_at &&
	       code->source.function_at(code->source.context, address, function);
}

bool op_code_is_entry(const struct op_code *code, uint64_t address)
{
	uint64_t entry = code->source.entry & ~(uint64_t)code->source.machine->mode_bit;
	struct op_function function, first;
	bool entry_is_named;

	if (!entry || address - entry >= ENTRY_SIZE)
		return false;
	entry_is_named = op_code_function(code, entry, &first);
	if (!op_code_function(code, address, &function))
		return !entry_is_named;
	/* The _start of glibc's dynamic loader runs on into _dl_start_user. */
	return (entry_is_named && function.start == first.start) ||
	       !strcmp(function.name, "_dl_start_user");
}

struct op_transfer op_code_call_before(const struct op_code *code, uint64_t place)
{
	const struct op_machine *machine = code->source.machine;

	for (const uint8_t *size = machine->call_sizes; *size; size++) {
		struct op_transfer call = machine->transfer_at(code, place - *size);

		if (call.size == *size &&
		    (call.kind == OP_DIRECT_CALL || call.kind == OP_INDIRECT_CALL))
			return call;
	}
	return (struct op_transfer){ .size = 1 };
}

bool op_code_describe_by_cfi(const struct op_code *code, uint64_t place, bool interrupted,
			     const struct op_rule_sink *sink)
{
	return op_cfi_describe(&code->eh_frame, place - !interrupted, sink) ||
	       op_cfi_describe(&code->debug_frame, place - !interrupted, sink);
}

bool op_code_table_rule(const struct op_code *code, uint64_t address, struct op_rule *rule)
{
	const struct op_machine *machine = code->source.machine;

	return op_cfi_rule(&code->eh_frame, address, rule) ||
	       op_cfi_rule(&code->debug_frame, address, rule) ||
	       (machine->table_segment && machine->table_rule(code, address, rule));
}
