// SPDX-License-Identifier: GPL-2.0
/* Creates the functions and labels of a report, and looks up their source lines. */
#include "tools/host/opreport/model/functions.h"

#include <stdlib.h>

#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/common/short_names.h"
#include "tools/host/common/symbol_names.h"

#define UNNAMED_INLINE	"(unnamed)"

/* Returns the function stored under @key, or adds a copy of @wanted. A NULL @key always adds. */
static struct function *intern(struct functions *functions, const struct function *wanted,
			       const char *key)
{
	struct function *function = key ? op_hash_get(&functions->by_names, (uintptr_t)key) : NULL;

	if (function)
		return function;
	function = op_copy(wanted, sizeof(*wanted));
	function->short_name = function->name;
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
		.excluded = op_symbol_is_excluded(symbol),
		.images = images,
		.image = image,
		.symbol = symbol,
	};
	bool by_build = functions->by_build || (symbol && symbol->nameless);
	const char *key = NULL;
	struct function *function;

	if (functions->by_name)
		key = op_keep(op_format("%s\n%s\n%s",
					by_build ? op_build_id_text(&image->build_id).hex : "",
					wanted.image_name, symbol ? symbol->raw_name : ""));
	function = intern(functions, &wanted, key);
	if (symbol)
		symbol->user_data = function;
	else
		op_hash_put(&functions->by_origin, (uintptr_t)image, function);
	return function;
}

struct function *add_function(struct functions *functions, struct op_images *images,
			      struct op_image *image, struct op_symbol *symbol)
{
	struct function *unnamed = op_hash_get(&functions->by_origin, (uintptr_t)image) ?:
				   add(functions, images, image, NULL);
	struct function *function = symbol ? add(functions, images, image, symbol) : unnamed;

	unnamed->unnamed = unnamed;
	function->unnamed = unnamed;
	return function;
}

/*
 * A name that is not mangled, as of a static function or a lambda, may belong to several
 * functions, so the key includes the definition's place. Across recordings it does not,
 * since lines move from build to build.
 */
static const char *inlined_key(const struct functions *functions, const struct function *unnamed,
			       const struct op_source_line *line)
{
	const char *file = line->function_file ? op_basename(line->function_file) : "";

	return op_keep(op_format("inlined %zu %s:%d\n%s", unnamed->index,
				 functions->by_name ? "" : file,
				 functions->by_name ? 0 : line->function_line, line->function ?: ""));
}

struct function *inlined_function_of(struct functions *functions, struct op_images *images,
				     const struct op_frame *frame,
				     const struct op_source_line *line)
{
	struct function *unnamed = function_of(functions, images, frame)->unnamed;
	const char *key = inlined_key(functions, unnamed, line);
	struct function *function = op_hash_get(&functions->by_names, (uintptr_t)key);
	struct op_symbol *symbol;

	if (function)
		return function;
	symbol = op_alloc(1, sizeof(*symbol));
	symbol->start = frame->vaddr;
	symbol->raw_name = line->function ?: UNNAMED_INLINE;
	return intern(functions, &(struct function){
		.name = op_shown_name(symbol),
		.image_name = unnamed->image_name,
		.wanted = op_symbol_is_wanted(symbol),
		.excluded = op_symbol_is_excluded(symbol),
		.inlined = true,
		.definition = { line->function_file, line->function_line },
		.images = images,
		.image = frame->image,
		.symbol = symbol,
		.unnamed = unnamed,
	}, key);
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
	for (size_t i = 0; i < functions->all.count; i++) {
		struct function *function = functions->all.at[i];

		if (function->inlined) {
			free(function->symbol->demangled);
			free(function->symbol);
		}
		free(function);
	}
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

const char *short_frame_name(const struct function *function)
{
	return function->symbol ? function->short_name : frame_name(function);
}

const char *marked_name(const struct function *function)
{
	if (!function->inlined)
		return function->short_name;
	return op_keep(op_format("%s" INLINED_MARK, function->short_name));
}

const char *marked_frame_name(const struct function *function)
{
	return function->inlined ? marked_name(function) : short_frame_name(function);
}

void shorten_names(const struct functions *functions, size_t limit)
{
	struct op_short_name *names;

	if (op_shared.demangling > OP_DEMANGLE_SHORT)
		return;
	names = op_alloc(functions->all.count, sizeof(*names));
	for (size_t i = 0; i < functions->all.count; i++) {
		const struct function *function = functions->all.at[i];

		names[i].whole = function->name;
		/* An inlined template that is local to its file has no mangled name. */
		names[i].is_demangled = function->inlined ||
			(function->symbol && strcmp(function->name, function->symbol->raw_name) != 0);
	}
	op_shorten_names(names, functions->all.count, limit);
	for (size_t i = 0; i < functions->all.count; i++)
		functions->all.at[i]->short_name = names[i].shortened;
	free(names);
}

void restore_whole_names(const struct functions *functions)
{
	for (size_t i = 0; i < functions->all.count; i++)
		functions->all.at[i]->short_name = functions->all.at[i]->name;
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
		op_source_line(source, vaddr, &line);
	return line;
}

struct op_source_line definition_of(const struct function *function)
{
	struct op_source *source = source_of(function);
	struct op_source_line line = {};

	if (function->inlined)
		return function->definition;
	if (source)
		op_source_function(source, function->symbol->start, &line);
	return line;
}

size_t inlines_of(const struct function *function, uint64_t vaddr,
		  struct op_source_line lines[OP_MAX_INLINES])
{
	struct op_source *source = source_of(function);
	size_t count = source ? op_source_inlines(source, vaddr, lines) : 0;

	for (size_t i = 0; i + 1 < count; i++) {
		struct op_symbol symbol = { .raw_name = lines[i].function ?: UNNAMED_INLINE };

		lines[i].function = op_keep(op_format("%s", op_shown_name(&symbol)));
		free(symbol.demangled);
	}
	if (count)
		lines[count - 1].function = function->name;
	return count;
}
