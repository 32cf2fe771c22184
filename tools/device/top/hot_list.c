// SPDX-License-Identifier: GPL-2.0
/* A hash table of the places where samples were taken. */
#include <stdlib.h>
#include <string.h>

#include "tools/device/os/text.h"
#include "tools/device/top/hot_list.h"

/* Enough for some 40,000 places, which only a long recording has. */
#define MAX_BYTES	(6 << 20)

static struct hot_entry *new_entry(struct hot_list *list, uint32_t pid, const char *text, size_t size)
{
	struct hot_entry *entry = list->bytes < MAX_BYTES ? malloc(sizeof(*entry) + size) : NULL;

	if (!entry)
		return NULL;
	*entry = (struct hot_entry){ .pid = pid, .size = size };
	text = memcpy(entry->text, text, size);
	for (int i = 0; i < HOT_NAMES; i++, text += strlen(text) + 1)
		entry->names[i] = text;
	list->count++;
	list->bytes += sizeof(*entry) + size;
	return entry;
}

void hot_list_add(struct hot_list *list, const struct hot_place *place, uint64_t samples,
		  uint64_t weight)
{
	char text[sizeof(place->names)], *end = text;
	struct hot_entry **link;
	size_t size;

	for (int i = 0; i < HOT_NAMES; i++)
		end = stpcpy(end, place->names[i]) + 1;
	size = end - text;
	link = &list->buckets[hash_bytes(place->pid, text, size) % HOT_BUCKETS];
	while (*link && ((*link)->pid != place->pid || (*link)->size != size ||
			 memcmp((*link)->text, text, size) != 0))
		link = &(*link)->next;
	if (!*link)
		*link = new_entry(list, place->pid, text, size);
	if (*link)
		(*link)->weight += weight;
	else
		list->unlisted += samples;
	list->samples += samples;
	list->weight += weight;
}

void hot_list_clear(struct hot_list *list)
{
	for (size_t i = 0; i < HOT_BUCKETS; i++) {
		for (struct hot_entry *entry; (entry = list->buckets[i]); free(entry))
			list->buckets[i] = entry->next;
	}
	memset(list, 0, sizeof(*list));
}
