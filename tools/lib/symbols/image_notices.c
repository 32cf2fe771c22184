// SPDX-License-Identifier: GPL-2.0
/* Ties each notice to its image, so that a report on one program does not warn of all others. */
#include "tools/lib/symbols/image_notices.h"

#include <stdlib.h>

#define MAX_UNVERIFIED_NAMED	12

void op_image_claim_notices(struct op_images *images, struct op_image *image, size_t first)
{
	const struct op_recording *recording = images->recording;

	for (size_t i = first; i < recording->notices.count; i++)
		op_hash_put(&images->subjects, (uintptr_t)recording->notices.at[i].text, image);
}

/*
 * A notice is given only once, although it may apply to every image of one path. The
 * kernel and its modules share the notices about kallsyms.
 */
static uint64_t group_of(const struct op_image *image)
{
	if (image->kind == OP_IMAGE_KERNEL || image->kind == OP_IMAGE_MODULE)
		return 1;
	return (uintptr_t)image->path;
}

static void withdraw_notices(struct op_images *images)
{
	struct op_recording *recording = images->recording;
	struct op_hash shown = {};
	size_t kept = 0;

	for (size_t i = 0; i < images->all.count; i++) {
		if (images->all.at[i]->shown)
			op_hash_put(&shown, group_of(images->all.at[i]), images);
	}
	for (size_t i = 0; i < recording->notices.count; i++) {
		const struct op_image *subject =
			op_hash_get(&images->subjects, (uintptr_t)recording->notices.at[i].text);

		if (!subject || op_hash_get(&shown, group_of(subject)))
			recording->notices.at[kept++] = recording->notices.at[i];
	}
	recording->notices.count = kept;
	op_hash_clear(&shown, NULL);
}

static void list_unverified(struct op_images *images)
{
	char *names = op_format("%s", "");
	size_t count = 0;

	for (size_t i = 0; i < images->all.count; i++) {
		char *longer;

		if (images->all.at[i]->state != OP_IMAGE_UNVERIFIED ||
		    (images->filtered && !images->all.at[i]->shown) || count++ >= MAX_UNVERIFIED_NAMED)
			continue;
		longer = op_format("%s%s%s", names, count > 1 ? ", " : "", images->all.at[i]->name);
		free(names);
		names = longer;
	}
	if (count > MAX_UNVERIFIED_NAMED)
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "unverified, as no build id was recorded: %s and %zu more", names,
			  count - MAX_UNVERIFIED_NAMED);
	else if (count)
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "unverified, as no build id was recorded: %s", names);
	free(names);
}

void op_images_finish(struct op_images *images)
{
	if (images->filtered)
		withdraw_notices(images);
	list_unverified(images);
}
