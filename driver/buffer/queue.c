// SPDX-License-Identifier: GPL-2.0
/* The queue of pieces that the reader has yet to read, and their copying to user space. */
#include <linux/delay.h>
#include <linux/list.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "driver/buffer/encode.h"
#include "driver/buffer/queue.h"
#include "driver/kernel/memory.h"

#define RETRY_MS	20

enum piece_kind {
	PIECE_PREAMBLE,
	PIECE_RECORD,
	PIECE_RING,
	PIECE_END_OF_FILE,
};

struct piece {
	struct list_head link;
	enum piece_kind kind;
	enum op_preamble_part part;
	struct op_blob blob;	/* a preamble's data, or a pointer into .record */
	struct op_ring *ring;
	unsigned long end;
	size_t done;		/* bytes read of the blob, or of the ring's oldest record */
	u64 record[];
};

static LIST_HEAD(pieces);
/* The latest preamble that was read. If this reader closes early, the next needs it again. */
static struct piece *read_preamble[OP_NR_PREAMBLE_PARTS];
static bool records_were_read;

/*
 * This may not fail, because a stop has no way to report an error. __GFP_NOFAIL could wake
 * the OOM killer, so use the kernel's reserves, as pieces are tiny, and failing that wait.
 */
static struct piece *append(enum piece_kind kind, size_t record_size)
{
	struct piece *piece;

	while (!(piece = kzalloc(sizeof(*piece) + record_size, OP_GFP | __GFP_HIGH)))
		msleep(RETRY_MS);
	piece->kind = kind;
	list_add_tail(&piece->link, &pieces);
	return piece;
}

static void destroy(struct piece *piece)
{
	if (piece && piece->kind == PIECE_PREAMBLE)
		op_blob_free(&piece->blob);
	else if (piece && piece->kind == PIECE_RING)
		op_ring_put(piece->ring);
	kfree(piece);
}

/* Takes ownership of the blobs, and leaves @preamble empty. */
void op_queue_preamble(struct op_preamble *preamble)
{
	struct piece *piece;
	int part;

	for (part = 0; part < OP_NR_PREAMBLE_PARTS; part++) {
		if (!preamble->parts[part].length)
			continue;
		piece = append(PIECE_PREAMBLE, 0);
		piece->part = part;
		swap(piece->blob, preamble->parts[part]);
	}
}

void op_queue_ring(struct op_ring *ring, unsigned long end)
{
	struct piece *piece = append(PIECE_RING, 0);

	op_ring_get(ring);
	piece->ring = ring;
	piece->end = end;
}

void *op_queue_record(size_t size)
{
	struct piece *piece = append(PIECE_RECORD, size);

	piece->blob.data = (char *)piece->record;
	piece->blob.length = size;
	return piece->record;
}

void op_queue_note(const char *key, const char *value)
{
	op_encode_note(op_queue_record(op_note_size(key, value)), key, value);
}

void op_queue_end_of_file(void)
{
	append(PIECE_END_OF_FILE, 0);
}

bool op_queue_empty(void)
{
	return list_empty(&pieces);
}

bool op_queue_has_records(void)
{
	struct piece *piece;

	list_for_each_entry(piece, &pieces, link)
		if (piece->kind == PIECE_RING)
			return true;
	return false;
}

/* The bytes that the queue keeps allocated. A ring's size is divided among its users. */
size_t op_queue_footprint(void)
{
	struct piece *piece;
	size_t total = 0;

	list_for_each_entry(piece, &pieces, link) {
		total += sizeof(*piece) + max(piece->blob.length, piece->blob.capacity);
		if (piece->kind == PIECE_RING)
			total += piece->ring->size / piece->ring->users;
	}
	return total;
}

static void forget_what_was_read(void)
{
	int part;

	for (part = 0; part < OP_NR_PREAMBLE_PARTS; part++) {
		destroy(read_preamble[part]);
		read_preamble[part] = NULL;
	}
	records_were_read = false;
}

static void retire(struct piece *piece)
{
	list_del(&piece->link);
	if (piece->kind != PIECE_PREAMBLE) {
		destroy(piece);
		return;
	}
	if (piece->part == OP_PREAMBLE_HEADER)
		forget_what_was_read();
	destroy(read_preamble[piece->part]);
	read_preamble[piece->part] = piece;
}

static ssize_t read_blob(struct piece *piece, char __user *to, size_t count)
{
	count = min(count, piece->blob.length - piece->done);
	if (copy_to_user(to, piece->blob.data + piece->done, count))
		return -EFAULT;
	piece->done += count;
	if (piece->done == piece->blob.length)
		retire(piece);
	return count;
}

/* A record is consumed only once it has been read whole, so the tail stays on a boundary. */
static ssize_t read_ring(struct piece *piece, char __user *to, size_t count)
{
	struct op_ring *ring = piece->ring;
	const char *records;
	size_t length;

	records = op_ring_peek(ring, piece->end, piece->done ? 1 : count, &length);
	count = min(count, length - piece->done);
	if (copy_to_user(to, records + piece->done, count))
		return -EFAULT;
	piece->done += count;
	if (piece->done == length) {
		piece->done = 0;
		records_were_read = true;
		op_ring_consume(ring, length);
		if (ring->tail == piece->end)
			retire(piece);
	}
	return count;
}

/* Returns 0 at an end of file. The queue must not be empty, and @count must not be 0. */
ssize_t op_queue_read(char __user *to, size_t count)
{
	struct piece *piece;
	size_t total = 0;
	ssize_t got;

	while (total < count && !list_empty(&pieces)) {
		piece = list_first_entry(&pieces, struct piece, link);
		if (piece->kind == PIECE_END_OF_FILE) {
			if (!total)
				retire(piece);
			break;
		}
		if (piece->kind == PIECE_RING)
			got = read_ring(piece, to + total, count - total);
		else
			got = read_blob(piece, to + total, count - total);
		if (got < 0)
			return total ?: got;
		total += got;
	}
	return total;
}

/*
 * Prepares the unread data for the next reader: puts the preamble back in front of it,
 * and leaves a single end of file, at the end.
 */
void op_queue_rewind(void)
{
	struct piece *piece, *next, *first;
	int part = OP_NR_PREAMBLE_PARTS;

	list_for_each_entry_safe(piece, next, &pieces, link)
		if (piece->kind == PIECE_END_OF_FILE)
			retire(piece);

	first = list_first_entry(&pieces, struct piece, link);
	first->done = 0;
	if (first->kind != PIECE_PREAMBLE || first->part != OP_PREAMBLE_HEADER) {
		while (part--) {
			piece = read_preamble[part];
			read_preamble[part] = NULL;
			if (!piece)
				continue;
			piece->done = 0;
			list_add(&piece->link, &pieces);
		}
		if (records_were_read)
			op_queue_note(OP_NOTE_WARNING,
				      "An earlier reader took the first part of this run, with the mappings that were made in it.");
	}
	op_queue_end_of_file();
}

void op_queue_clear(void)
{
	struct piece *piece, *next;

	list_for_each_entry_safe(piece, next, &pieces, link) {
		list_del(&piece->link);
		destroy(piece);
	}
	forget_what_was_read();
}
