// SPDX-License-Identifier: GPL-2.0
/*
 * Decides whether a frame-pointer chain from a leaf without a frame can be trusted. Such a
 * walk starts at the frame of the leaf's caller, and so misses that caller. If the caller
 * has no frame either, as is common within a C library, it misses many. The first return
 * address that the walk does find follows a call to the function whose frame it started
 * at. If that function calls the leaf, only one caller is hidden.
 */
#include "tools/lib/profile/hidden_caller.h"

#include <stdlib.h>

#define PLT_SUFFIX	"@plt"
/* The longest path to the leaf that is tried: one call, with a tail call on either side. */
#define MAX_TRANSFERS	3
#define MAX_FUNCTIONS	256

struct function {
	struct op_unwind_image *image;
	const struct op_symbol *symbol;		/* NULL if not known */
	bool has_called;			/* the path to it has had its one call */
	unsigned int transfers;			/* calls and jumps on that path */
};

struct search {
	struct function leaf;
	struct function queue[MAX_FUNCTIONS];
	size_t count;
};

static const struct op_symbol *symbol_at(const struct op_unwind_image *image, uint64_t place)
{
	uint64_t address = place & ~(uint64_t)image->code.source.machine->mode_bit;

	return op_symtab_find(&image->image->symtab, address);
}

/* The function in @image that the PLT stub named @stub leads to, or NULL. */
static const struct op_symbol *defined_in(struct op_unwind_image *image, const char *stub)
{
	uint64_t *place = op_hash_get(&image->stub_targets, (uintptr_t)stub);

	if (!place) {
		char *name = op_copy(stub, strlen(stub) - strlen(PLT_SUFFIX));

		place = op_alloc(1, sizeof(*place));
		*place = op_elf_symbol_value(image->image->binary, name);
		op_hash_put(&image->stub_targets, (uintptr_t)stub, place);
		free(name);
	}
	return *place ? symbol_at(image, *place) : NULL;
}

/* The function at @place. A PLT stub stands for its target, in the leaf's image or in @image. */
static struct function function_at(const struct search *search, struct op_unwind_image *image,
				   uint64_t place)
{
	const struct op_symbol *symbol = symbol_at(image, place);
	struct function function = { .image = search->leaf.image };

	if (!symbol || symbol == search->leaf.symbol || !op_ends_with(symbol->raw_name, PLT_SUFFIX))
		return (struct function){ .image = image, .symbol = symbol };
	function.symbol = defined_in(function.image, symbol->raw_name);
	if (function.symbol)
		return function;
	return (struct function){ .image = image, .symbol = defined_in(image, symbol->raw_name) };
}

/* Returns whether @function goes straight to the leaf, and queues its other targets. */
static bool scan(struct search *search, const struct function *function)
{
	const struct op_symbol *symbol = function->symbol;
	const struct op_code *code = &function->image->code;
	const struct op_machine *machine = code->source.machine;
	uint64_t size = op_min(symbol->size, op_code_instructions(code, symbol->start).left);
	struct op_transfer transfer;

	for (uint64_t at = 0; at < size; at += transfer.size) {
		struct function next;

		transfer = machine->transfer_at(code, symbol->start + at + symbol->thumb);
		if (!transfer.kind || (function->has_called && transfer.kind != OP_DIRECT_JUMP))
			continue;
		if (transfer.kind == OP_INDIRECT_CALL) {
			if (function->image == search->leaf.image)
				return true;
			continue;
		}
		next = function_at(search, function->image, transfer.target);
		if (next.symbol == search->leaf.symbol)
			return true;
		next.has_called = function->has_called || transfer.kind == OP_DIRECT_CALL;
		next.transfers = function->transfers + 1;
		if (next.symbol && next.symbol != symbol && next.transfers < MAX_TRANSFERS &&
		    search->count < MAX_FUNCTIONS)
			search->queue[search->count++] = next;
	}
	return false;
}

static bool is_c_library(const struct op_image *image)
{
	return op_starts_with(image->name, "libc.") || op_starts_with(image->name, "libc-") ||
	       op_starts_with(image->name, "ld-") || image->kind == OP_IMAGE_VDSO;
}

static bool decide(struct search *search, struct op_unwind_image *image,
		   const struct op_transfer *call)
{
	struct function *first = &search->queue[search->count++];

	if (call->kind == OP_DIRECT_CALL)
		*first = function_at(search, image, call->target);
	/* Without both symbols, distrust only the C library, which is known to keep no frames. */
	if (!first->symbol || !search->leaf.symbol)
		return !is_c_library(search->leaf.image->image) &&
		       !(call->kind == OP_DIRECT_CALL && is_c_library(image->image));
	if (first->symbol == search->leaf.symbol)
		return true;
	for (size_t i = 0; i < search->count; i++) {
		if (scan(search, &search->queue[i]))
			return true;
	}
	return false;
}

bool op_hides_one_caller(struct op_unwinding *unwinding, const struct op_frame *leaf,
			 struct op_unwind_image *image, const struct op_transfer *call)
{
	uintptr_t function = leaf->symbol ? (uintptr_t)leaf->symbol : (uintptr_t)leaf->image;
	uint64_t key = op_hash_mix(op_hash_mix(0, function), (uintptr_t)call);
	bool *verdict = op_hash_get(&unwinding->verdicts, key);

	if (!verdict) {
		struct search *search = op_alloc(1, sizeof(*search));

		search->leaf.image = op_unwinding_image(unwinding, leaf->image);
		search->leaf.symbol = leaf->symbol;
		verdict = op_alloc(1, sizeof(*verdict));
		*verdict = search->leaf.image && decide(search, image, call);
		op_hash_put(&unwinding->verdicts, key, verdict);
		free(search);
	}
	return *verdict;
}
