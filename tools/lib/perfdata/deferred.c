// SPDX-License-Identifier: GPL-2.0
/* Swaps a record's body for its place in the file, and back. */
#include "tools/lib/perfdata/deferred.h"

void op_defer(struct op_raw_record *raw, struct op_data_file *file, struct op_body_place *place)
{
	*place = (struct op_body_place){ file, raw->body.left };
	raw->body = op_cursor(place, sizeof(*place), raw->body.swap);
	raw->is_deferred = true;
}

const struct op_raw_record *op_fetch_deferred(struct op_deferred *deferred,
					      const struct op_raw_record *raw)
{
	struct op_body_place place;

	memcpy(&place, raw->body.at, sizeof(place));
	/* The header of a kernel's record has 16 bits for the size. */
	deferred->buffer = deferred->buffer ?: op_alloc(UINT16_MAX, 1);
	if (!op_window_read_at(&place.file->window, raw->offset + sizeof(struct perf_event_header),
			       deferred->buffer, place.size)) {
		int error = place.file->window.error;

		op_fail(place.file->error, "cannot read %s: %s", place.file->recording->name,
			error ? strerror(error) : "it became shorter while it was read");
		return NULL;
	}
	deferred->raw = *raw;
	deferred->raw.body = op_cursor(deferred->buffer, place.size, raw->body.swap);
	return &deferred->raw;
}
