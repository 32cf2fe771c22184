/* SPDX-License-Identifier: GPL-2.0 */
/* Samples added up by instruction, function, source line and source file. */
#ifndef OPROFILE_HOST_OPANNOTATE_ANNOTATION_H
#define OPROFILE_HOST_OPANNOTATE_ANNOTATION_H

#include "tools/host/common/selection.h"

/*
 * A count is keyed by an owner and a position: a function and an address, or a source
 * file and a line. This position holds the owner's total.
 */
#define TOTAL	UINT64_MAX

/* One build of an image. Recordings that sampled the same build share it. */
struct binary {
	struct op_images *images;
	struct op_image *image;
	uint64_t unnamed, lineless;	/* samples without a symbol, and without a line */
	bool warned_of_code;
	struct code_index *code;
};

struct rank {
	double share;			/* its largest percentage of any event */
	size_t serial;			/* breaks a tie */
};

struct function {
	struct rank rank;
	struct binary *binary;
	struct op_symbol *symbol;
	bool wanted;
	unsigned int first_line;

	OP_VEC(uint64_t) addresses;	/* the sampled addresses, sorted */
};

struct source_file {
	struct rank rank;
	const char *path;		/* as DWARF gives it */
	const struct binary *binary;	/* the first binary that names this file */

	OP_VEC(uint64_t) sampled_lines;	/* sorted */
	OP_VEC(struct function *) functions;	/* the functions that start in this file */

	/* read_source() fills in the rest. */
	bool read;
	const char *found;
	char *text;

	OP_VEC(const char *) lines;
};

struct column {
	uint64_t place;			/* the event's index in its recording; the sort key */
	size_t number;
	const struct op_event *event;
	struct op_count total;
};

struct annotation {
	OP_VEC(struct column) columns;
	OP_VEC(struct binary *) binaries;
	OP_VEC(struct function *) functions;	/* the largest first */
	OP_VEC(struct source_file *) files;	/* the largest first */

	struct op_tally counts;
	struct op_hash binaries_by_image, functions_by_symbol, files_by_path;
};

#define for_each_column(name, of) \
	for (const struct column *(name) = (of)->columns.at; \
	     (name) < (of)->columns.at + (of)->columns.count; (name)++)

/* Reads the selection to its end, and counts samples by function and address. */
void annotation_collect(struct annotation *annotation, struct op_selection *selection);
/* Adds the counts of each address to its source line and file. */
void annotation_credit_lines(struct annotation *annotation);
void annotation_free(struct annotation *annotation);

/* The count of one event at @position of @owner; see TOTAL. A new one starts at zero. */
struct op_count *count_at(struct annotation *annotation, const void *owner,
			  uint64_t position, const struct column *column);
/* Returns the source file of an address and sets @line. Returns NULL if they are unknown. */
struct source_file *annotation_line(struct annotation *annotation, const struct binary *binary,
				    uint64_t vaddr, unsigned int *line);
/* Adds a function's samples at one address to those at another. */
void annotation_move(struct annotation *annotation, const struct function *function,
		     uint64_t from, uint64_t to);

#endif /* OPROFILE_HOST_OPANNOTATE_ANNOTATION_H */
