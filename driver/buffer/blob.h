/* SPDX-License-Identifier: GPL-2.0 */
/* A growing buffer, for records that are made in process context. */
#ifndef OPROFILE_BLOB_H
#define OPROFILE_BLOB_H

#include <linux/types.h>

struct op_blob {
	char *data;
	size_t length, capacity;
	bool failed;	/* stays set after a failed append, so callers check only once */
};

void *op_blob_append(struct op_blob *blob, size_t length);
bool op_blob_equal(const struct op_blob *a, const struct op_blob *b);
void op_blob_free(struct op_blob *blob);

#endif /* OPROFILE_BLOB_H */
