// SPDX-License-Identifier: GPL-2.0
/* Counts samples for opannotate, and ranks functions and files. */
#include "tools/host/opannotate/annotation.h"

#include <stdlib.h>

#include "tools/host/common/base/output_dir.h"
#include "tools/host/common/symbol_names.h"
#include "tools/host/opannotate/code.h"
#include "tools/lib/perfdata/event.h"

struct count_key {
	const void *owner;
	uint64_t position, column;
};

struct op_count *count_at(struct annotation *annotation, const void *owner,
			  uint64_t position, const struct column *column)
{
	size_t row = op_tally_find(&annotation->counts,
				   &(struct count_key){ owner, position, column->number });

	return &op_tally_row(&annotation->counts, row)->count;
}

/* Columns are later sorted into the header's order, so counts use a number that stays fixed. */
static struct column *find_column(struct annotation *annotation, const struct op_event *event)
{
	struct column column = { event->index, annotation->columns.count, event };

	for (size_t i = 0; i < annotation->columns.count; i++) {
		if (op_events_are_alike(annotation->columns.at[i].event, event))
			return &annotation->columns.at[i];
	}
	op_push(&annotation->columns) = column;
	return &annotation->columns.at[column.number];
}

static bool is_same_build(const struct op_image *a, const struct op_image *b)
{
	return a->binary && b->binary && !strcmp(a->path, b->path) &&
	       !strcmp(a->binary->path, b->binary->path) && a->kind == OP_IMAGE_FILE;
}

static struct binary *find_binary(struct annotation *annotation, struct op_images *images,
				  struct op_image *image)
{
	struct binary *binary = op_hash_get(&annotation->binaries_by_image, (uintptr_t)image);

	if (binary)
		return binary;
	for (size_t i = 0; !binary && i < annotation->binaries.count; i++) {
		if (is_same_build(annotation->binaries.at[i]->image, image))
			binary = annotation->binaries.at[i];
	}
	if (!binary) {
		binary = op_copy(&(struct binary){ images, image }, sizeof(*binary));
		op_push(&annotation->binaries) = binary;
	}
	op_hash_put(&annotation->binaries_by_image, (uintptr_t)image, binary);
	return binary;
}

static struct function *find_function(struct annotation *annotation, struct binary *binary,
				      struct op_symbol *symbol)
{
	struct function *function = op_hash_get(&annotation->functions_by_symbol,
						(uintptr_t)symbol);

	if (function)
		return function;
	function = op_alloc(1, sizeof(*function));
	*function = (struct function){
		.binary = binary, .symbol = symbol, .wanted = op_symbol_is_wanted(symbol),
	};
	op_hash_put(&annotation->functions_by_symbol, (uintptr_t)symbol, function);
	if (function->wanted)
		op_push(&annotation->functions) = function;
	return function;
}

static void add_sample(struct annotation *annotation, struct op_profile *profile,
		       const struct op_record *record, const struct op_frame *leaf)
{
	struct binary *binary = find_binary(annotation, &profile->images, leaf->image);
	struct column *column = find_column(annotation, record->event);
	struct op_symbol *symbol = op_frame_function(&profile->images, leaf);
	struct op_count count = op_count_of(record), *here;
	struct function *function;

	op_count_add(&column->total, count);
	if (symbol && binary->image != leaf->image)
		symbol = op_symtab_find(&binary->image->symtab, leaf->vaddr) ?:
			 op_image_nameless_function(binary->images, binary->image, leaf->vaddr);
	if (!symbol) {
		binary->unnamed += count.samples;
		return;
	}
	function = find_function(annotation, binary, symbol);
	op_count_add(count_at(annotation, function, TOTAL, column), count);
	here = count_at(annotation, function, leaf->vaddr, column);
	if (!here->samples)
		op_push(&function->addresses) = leaf->vaddr;
	op_count_add(here, count);
}

/* Sorts @numbers and removes duplicates. Returns how many are left. */
static size_t sort_without_repeats(uint64_t *numbers, size_t count)
{
	size_t kept = 0;

	op_sort(numbers, count, sizeof(*numbers), op_compare_keys);
	for (size_t i = 0; i < count; i++) {
		if (!kept || numbers[i] != numbers[kept - 1])
			numbers[kept++] = numbers[i];
	}
	return kept;
}

static struct rank rank_of(struct annotation *annotation, const void *owner, size_t serial)
{
	struct rank rank = { .serial = serial };

	for_each_column(column, annotation) {
		double share = op_percent(*count_at(annotation, owner, TOTAL, column), column->total);

		rank.share = share > rank.share ? share : rank.share;
	}
	return rank;
}

/* Orders pointers to structures that start with a rank. */
static int compare_ranks(const void *first, const void *second)
{
	const struct rank *a = *(void *const *)first, *b = *(void *const *)second;

	return (a->share < b->share) - (a->share > b->share) ?: op_compare(a->serial, b->serial);
}

void annotation_collect(struct annotation *annotation, struct op_selection *selection)
{
	struct op_record record;
	struct op_frame leaf;

	annotation->counts = OP_TALLY(struct count_key);
	while (op_next_selected(selection, &record, &leaf))
		add_sample(annotation, selection->profile, &record, &leaf);
	op_sort(annotation->columns.at, annotation->columns.count, sizeof(struct column),
		op_compare_keys);
	for (size_t i = 0; i < annotation->functions.count; i++) {
		struct function *function = annotation->functions.at[i];

		function->rank = rank_of(annotation, function, i);
		function->addresses.count = sort_without_repeats(function->addresses.at,
								 function->addresses.count);
	}
	op_sort(annotation->functions.at, annotation->functions.count, sizeof(void *),
		compare_ranks);
}

static struct source_file *find_file(struct annotation *annotation, const struct binary *binary,
				     const char *path)
{
	/* Compilation units can spell one header's path differently, so normalize it. */
	uintptr_t key = (uintptr_t)op_confined_path(path);
	struct source_file *file = op_hash_get(&annotation->files_by_path, key);

	if (!file) {
		file = op_copy(&(struct source_file){ .path = path, .binary = binary }, sizeof(*file));
		op_hash_put(&annotation->files_by_path, key, file);
	}
	return file;
}

struct source_file *annotation_line(struct annotation *annotation, const struct binary *binary,
				    uint64_t vaddr, unsigned int *line)
{
	struct op_source *source = op_image_source(binary->images, binary->image);
	struct op_source_line place;

	if (!source || !op_source_line(source, vaddr, &place))
		return NULL;
	*line = place.line;
	return find_file(annotation, binary, place.file);
}

/* Returns the file that defines @function, or NULL, and sets its first line. */
static struct source_file *find_home(struct annotation *annotation, struct function *function)
{
	const struct binary *binary = function->binary;
	struct op_source *source = op_image_source(binary->images, binary->image);
	struct op_source_line place;

	if (!source || !op_source_function(source, function->symbol->start, &place))
		return NULL;
	function->first_line = place.line;
	return find_file(annotation, binary, place.file);
}

static void list_file(struct annotation *annotation, struct source_file *file)
{
	if (!file->sampled_lines.count && !file->functions.count)
		op_push(&annotation->files) = file;
}

static void credit_line(struct annotation *annotation, struct function *function, uint64_t vaddr)
{
	unsigned int line;
	struct source_file *file = annotation_line(annotation, function->binary, vaddr, &line);

	if (file) {
		list_file(annotation, file);
		op_push(&file->sampled_lines) = line;
	}
	for_each_column(column, annotation) {
		struct op_count count = *count_at(annotation, function, vaddr, column);

		if (!file) {
			function->binary->lineless += count.samples;
			continue;
		}
		op_count_add(count_at(annotation, file, line, column), count);
		op_count_add(count_at(annotation, file, TOTAL, column), count);
	}
}

void annotation_credit_lines(struct annotation *annotation)
{
	for (size_t i = 0; i < annotation->functions.count; i++) {
		struct function *function = annotation->functions.at[i];
		struct source_file *home = find_home(annotation, function);

		/* List the function's own file even if all its samples are in inlined code. */
		if (home) {
			list_file(annotation, home);
			op_push(&home->functions) = function;
		}
		for (size_t j = 0; j < function->addresses.count; j++)
			credit_line(annotation, function, function->addresses.at[j]);
	}
	for (size_t i = 0; i < annotation->files.count; i++) {
		struct source_file *file = annotation->files.at[i];

		file->rank = rank_of(annotation, file, i);
		file->sampled_lines.count = sort_without_repeats(file->sampled_lines.at,
								 file->sampled_lines.count);
	}
	op_sort(annotation->files.at, annotation->files.count, sizeof(void *), compare_ranks);
}

void annotation_move(struct annotation *annotation, const struct function *function,
		     uint64_t from, uint64_t to)
{
	if (from == to)
		return;
	for_each_column(column, annotation) {
		struct op_count count = *count_at(annotation, function, from, column);

		op_count_add(count_at(annotation, function, to, column), count);
	}
}

static void free_function(void *memory)
{
	struct function *function = memory;

	free(function->addresses.at);
	free(function);
}

static void free_file(void *memory)
{
	struct source_file *file = memory;

	free(file->sampled_lines.at);
	free(file->functions.at);
	free(file->lines.at);
	free(file->text);
	free(file);
}

void annotation_free(struct annotation *annotation)
{
	for (size_t i = 0; i < annotation->binaries.count; i++) {
		code_index_free(annotation->binaries.at[i]->code);
		free(annotation->binaries.at[i]);
	}
	op_hash_clear(&annotation->binaries_by_image, NULL);
	op_hash_clear(&annotation->functions_by_symbol, free_function);
	op_hash_clear(&annotation->files_by_path, free_file);
	op_tally_free(&annotation->counts);
	free(annotation->columns.at);
	free(annotation->binaries.at);
	free(annotation->functions.at);
	free(annotation->files.at);
}
