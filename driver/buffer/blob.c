// SPDX-License-Identifier: GPL-2.0
/* A growing buffer, for records that are made in process context. */
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/string.h>

#include "driver/buffer/blob.h"
#include "driver/kernel/memory.h"

#define BLOB_MAX	SZ_256M

static bool grow(struct op_blob *blob, size_t needed)
{
	size_t capacity = roundup_pow_of_two(max_t(size_t, needed, SZ_512));
	char *data;

	if (capacity > BLOB_MAX || !op_can_spare(capacity))
		return false;
	data = kvzalloc(capacity, OP_GFP);
	if (!data)
		return false;
	if (blob->length)
		memcpy(data, blob->data, blob->length);
	kvfree(blob->data);
	blob->data = data;
	blob->capacity = capacity;
	return true;
}

/* Appends @length zeroed bytes and returns them, or NULL if there is no memory. */
void *op_blob_append(struct op_blob *blob, size_t length)
{
	size_t needed = blob->length + length;

	if (blob->failed || (needed > blob->capacity && !grow(blob, needed))) {
		blob->failed = true;
		return NULL;
	}
	blob->length = needed;
	return blob->data + needed - length;
}

bool op_blob_equal(const struct op_blob *a, const struct op_blob *b)
{
	return a->length == b->length && !memcmp(a->data, b->data, a->length);
}

void op_blob_free(struct op_blob *blob)
{
	kvfree(blob->data);
	*blob = (struct op_blob){};
}
