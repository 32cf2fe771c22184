// SPDX-License-Identifier: GPL-2.0
/* Creates the functions and labels of a report, and looks up their source lines. */
#include "tools/host/opreport/model/functions.h"

#include <stdlib.h>

#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/symbol_names.h"

/* Returns the function stored under @key, or adds a copy of @wanted. A NULL @key always adds. */
static struct function *intern(struct functions *functions, const struct function *wanted,
			       const char *key)
{
	struct function *function = key ? op_hash_get(&functions->by_names, (uintptr_t)key) : NULL;

	if (function)
		return function;
	function = op_copy(wanted, sizeof(*wanted));
	function->index = functions->all.count;
	op_push(&functions->all) = function;
	if (key)
		op_hash_put(&functions->by_names, (uintptr_t)key, function);
	return function;
}

static struct function *add(struct functions *functions, struct op_images *images,
			    struct op_image *image, struct op_symbol *symbol)
{
	struct function wanted = {
		.name = op_shown_name(symbol),
		.image_name = functions->long_filenames && *image->path ? image->path : image->name,
		.wanted = op_symbol_is_wanted(symbol),
		.images = images,
		.image = image,
		.symbol = symbol,
	};
	struct op_build_id_text build = op_build_id_text(&image->build_id);
	const char *key = NULL;
	struct function *function;

	if (functions->by_name)
		key = op_keep(op_format("%s\n%s\n%s", functions->by_build ? build.hex : "",
					wanted.image_name, symbol ? symbol->raw_name : ""));
	function = intern(functions, &wanted, key);
	op_hash_put(&functions->by_origin, symbol ? (uintptr_t)symbol : (uintptr_t)image, function);
	return function;
}

struct function *add_function(struct functions *functions, struct op_images *images,
			      const struct op_frame *frame)
{
	struct function *unnamed = op_hash_get(&functions->by_origin, (uintptr_t)frame->image) ?:
				   add(functions, images, frame->image, NULL);
	struct function *function =
		frame->symbol ? add(functions, images, frame->image, frame->symbol) : unnamed;

	unnamed->unnamed = unnamed;
	function->unnamed = unnamed;
	return function;
}

struct function *label_of(struct functions *functions, const char *name)
{
	struct function *label = op_hash_get(&functions->by_origin, (uintptr_t)name);

	if (!label) {
		label = intern(functions, &(struct function){ .name = name, .image_name = "" },
			       op_keep(op_format("label %s", name)));
		op_hash_put(&functions->by_origin, (uintptr_t)name, label);
	}
	return label;
}

void functions_free(struct functions *functions)
{
	while (functions->all.count)
		free(functions->all.at[--functions->all.count]);
	free(functions->all.at);
	op_hash_clear(&functions->by_origin, NULL);
	op_hash_clear(&functions->by_names, NULL);
}

const char *frame_name(const struct function *function)
{
	if (function->symbol || !function->image)
		return function->name;
	return *function->image_name == '[' ? function->image_name :
					      op_keep(op_format("[%s]", function->image_name));
}

/* Code without a symbol gets no lines, since its address may be only an offset into the file. */
static struct op_source *source_of(const struct function *function)
{
	return function->symbol ? op_image_source(function->images, function->image) : NULL;
}

struct op_source_line line_of(const struct function *function, uint64_t vaddr)
{
	struct op_source *source = source_of(function);
	struct op_source_line line = {};

	if (source)
		op_source_line(source, vaddr ?: function->symbol->start, &line);
	return line;
}

size_t inlines_of(const struct function *function, uint64_t vaddr,
		  struct op_source_line lines[OP_MAX_INLINES])
{
	struct op_source *source = source_of(function);
	size_t count = source ? op_source_inlines(source, vaddr, lines) : 0;

	for (size_t i = 0; i + 1 < count; i++) {
		struct op_symbol symbol = { .raw_name = lines[i].function ?: "(unnamed)" };

		lines[i].function = op_keep(op_format("%s", op_shown_name(&symbol)));
		free(symbol.demangled);
	}
	if (count)
		lines[count - 1].function = function->name;
	return count;
}
