/* SPDX-License-Identifier: GPL-2.0 */
/* Profile specifications: the operands that say which samples a command takes. */
#ifndef OPROFILE_HOST_COMMON_SPEC_H
#define OPROFILE_HOST_COMMON_SPEC_H

#include "tools/host/common/base/span.h"
#include "tools/lib/profile/profile.h"

enum op_tag {
	OP_TAG_BARE,		/* an operand without a tag */
	OP_TAG_IMAGE,
	OP_TAG_IMAGE_EXCLUDE,
	OP_TAG_LIB_IMAGE,
	OP_TAG_ARCHIVE,
	OP_TAG_INPUT,
	OP_TAG_SESSION,
	OP_TAG_SESSION_EXCLUDE,
	OP_TAG_TIME,		/* sets the span, and has no values */
	OP_TAG_EVENT,
	OP_TAG_COMM,
	OP_TAG_COUNT,		/* from here on, the values are numbers */
	OP_TAG_UNIT_MASK,
	OP_TAG_TGID,
	OP_TAG_TID,
	OP_TAG_CPU,
	OP_TAGS
};

struct op_spec_value {
	const char *text;
	uint64_t low, high;		/* of a number, a range or "all" */
};

/* A sample must match one value of each tag that was given. A zeroed spec takes every sample. */
struct op_spec {
	OP_VEC(struct op_spec_value) values[OP_TAGS];
	struct op_span span;
	bool narrows;			/* some tag other than time: filters samples */
	struct op_hash verdicts;	/* on events and thread names; a private cache */
};

/* Parses SPEC..., or COMMON { OLD } { NEW }. Returns how many it filled: 1 or 2. */
size_t op_spec_parse(struct op_spec specs[2], int count, char **operands);
void op_spec_free(struct op_spec *spec);
/* Returns the tag as it is typed, without its colon. OP_TAG_BARE has no name. */
const char *op_tag_name(enum op_tag tag);

/* Whether a value of @tag, as a shell pattern, matches @text. */
bool op_spec_lists(const struct op_spec *spec, enum op_tag tag, const char *text, int flags);
/* Whether comm: takes a thread's name. @name is NULL, or stays valid as long as @spec. */
bool op_spec_takes_name(struct op_spec *spec, const char *name);
/* Whether the sample's event, count, unit mask, process, thread, thread name and CPU match. */
bool op_spec_takes_sample(struct op_spec *spec, const struct op_record *record);
/* Whether the sample's application and the image in which it fell match. This is slow. */
bool op_spec_takes_image(const struct op_spec *spec, const struct op_process *process,
			 const struct op_image *image);

#endif /* OPROFILE_HOST_COMMON_SPEC_H */
