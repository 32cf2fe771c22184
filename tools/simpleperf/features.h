/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A recording's features and build ids. In pipe mode they may come at any point, so
 * they are collected in a separate pass over the file, which does not disturb the
 * reading of samples.
 */
#ifndef OPROFILE_SIMPLEPERF_FEATURES_H
#define OPROFILE_SIMPLEPERF_FEATURES_H

#include "tools/lib/perfdata/recording.h"

struct features {
	struct op_recording recording;
	struct op_hash build_ids;	/* by pooled path; the first id, if a path has several */
};

/* Fills a zeroed @features. After a failure, it holds what came before the damage. */
bool features_read(struct features *features, const char *path, struct op_error *error);
void features_free(struct features *features);

/* The build id of @path, or NULL if none was recorded. */
const struct op_build_id *features_build_id(struct features *features, const char *path);

/* The bytes that GetFeatureSection() returns. */
struct section {
	OP_VEC(char) bytes;
};

/* Appends the feature that GetFeatureSection() calls @name, if there is one. */
void features_put_section(const struct features *features, const char *name,
			  struct section *section);
/* Appends a string and its NUL. */
void section_put_string(struct section *section, const char *text);

#endif /* OPROFILE_SIMPLEPERF_FEATURES_H */
