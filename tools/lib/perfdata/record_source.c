// SPDX-License-Identifier: GPL-2.0
#include "tools/lib/perfdata/record_source.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <zstd_errors.h>

#define HEADER_SIZE	sizeof(struct perf_event_header)
#define MAX_RECORD_MIB	64
#define MAX_RECORD_SIZE	((size_t)MAX_RECORD_MIB << 20)
/* 128 MiB, which the highest level of compression uses. */
#define MAX_WINDOW_LOG	27
#define UNPACKED_SIZE	(256UL << 10)

int op_stream_damaged(struct op_stream *stream, uint64_t offset, const char *what)
{
	return op_fail(stream->error, "%s is damaged at offset %" PRIu64 ": %s",
		       stream->recording->name, offset, what);
}

int op_stream_over_limit(struct op_stream *stream, uint64_t offset, unsigned int limit,
			 const char *what)
{
	return op_fail(stream->error, "%s is over the limit of %u %s, at offset %" PRIu64,
		       stream->recording->name, limit, what, offset);
}

int op_stream_check_limits(struct op_stream *stream, uint64_t offset)
{
	if (stream->recording->events.count > OP_MAX_EVENTS)
		return op_stream_over_limit(stream, offset, OP_MAX_EVENTS, "events");
	if (stream->recording->notes.count > OP_MAX_NOTES)
		return op_stream_over_limit(stream, offset, OP_MAX_NOTES, "notes");
	return 0;
}

static int too_large(struct op_stream *stream, const struct op_raw_record *raw)
{
	return op_stream_over_limit(stream, raw->offset, MAX_RECORD_MIB, "MiB for a record");
}

static int cannot_read(struct op_stream *stream, int error)
{
	return op_fail(stream->error, "cannot read %s: %s", stream->recording->name,
		       strerror(error));
}

int op_stream_truncated(struct op_stream *stream, uint64_t offset)
{
	if (stream->input.error)
		return cannot_read(stream, stream->input.error);
	stream->recording->truncated = true;
	op_notify(stream->recording, OP_NOTICE_INPUT,
		  "%s is truncated at offset %" PRIu64 "; only what precedes that is used",
		  stream->recording->name, offset);
	return 0;
}

static bool is_magic(const uint8_t *bytes, bool swap)
{
	struct op_cursor magic = op_cursor(bytes, 8, swap);

	return op_u64(&magic) == OP_STREAM_MAGIC;
}

/* Before Linux 3.4, the magic was the same in both byte orders. */
static bool is_old_magic(const uint8_t *bytes)
{
	return !memcmp(bytes, "PERFFILE", 8);
}

/* Returns the header's size, which tells the two modes apart. */
static uint64_t read_magic(struct op_stream *stream, const uint8_t *header)
{
	struct op_cursor size = op_cursor(header + 8, 8, false);

	stream->swap = is_old_magic(header) ? op_u64(&size) > UINT32_MAX : is_magic(header, true);
	size = op_cursor(header + 8, 8, stream->swap);
	return op_u64(&size);
}

int op_stream_open(struct op_stream *stream, const char *path)
{
	const char *name = stream->recording->name;
	struct op_input *input = &stream->input;
	const uint8_t *header;
	uint64_t size;

	stream->data_end = UINT64_MAX;
	if (op_input_open(input, path))
		return cannot_read(stream, errno);
	header = op_input_peek(input, sizeof(struct op_stream_header));
	if (input->error)
		return cannot_read(stream, input->error);
	if (!header)
		return op_fail(stream->error, "%s is %s", name,
			       input->end ? "too short to be a recording" : "empty");
	if (!is_magic(header, false) && !is_magic(header, true) && !is_old_magic(header))
		return op_fail(stream->error,
			       "%s is not a perf.data recording: it does not start with PERFILE2",
			       name);

	size = read_magic(stream, header);
	stream->pipe_mode = size == sizeof(struct op_stream_header);
	if (stream->pipe_mode) {
		op_input_advance(input, size);
		return 0;
	}
	if (op_input_make_seekable(input))
		return op_fail(stream->error, "cannot copy %s to a temporary file: %s", name,
			       strerror(input->error ?: errno));
	return op_stream_read_file_header(stream, size);
}

int op_stream_open_part(struct op_stream *part, const struct op_stream *first, const char *path)
{
	*part = (struct op_stream){
		.recording = first->recording, .error = first->error, .swap = first->swap,
		.data_end = UINT64_MAX,
	};
	if (op_input_open(&part->input, path))
		return op_fail(part->error, "cannot read %s: %s", path, strerror(errno));
	return 0;
}

void op_stream_close(struct op_stream *stream)
{
	op_input_close(&stream->input);
	ZSTD_freeDStream(stream->zstd);
	free(stream->unpacked.dst);
	free(stream->pieces.at);
}

/* Returns the size of the whole record. */
static inline size_t read_header(const struct op_stream *stream, const uint8_t *bytes,
				 struct op_raw_record *raw)
{
	struct op_cursor header = op_cursor(bytes, HEADER_SIZE, stream->swap);
	size_t size;

	raw->type = op_u32(&header);
	raw->misc = op_u16(&header);
	size = op_u16(&header);
	if (raw->type > OP_RECORD_SIMPLEPERF && raw->type <= OP_RECORD_LAST_SIMPLEPERF)
		size |= (size_t)raw->misc << 16;
	return size;
}

static int set_body(const struct op_stream *stream, const uint8_t *record, size_t size,
		    struct op_raw_record *raw)
{
	raw->body = op_cursor(record + HEADER_SIZE, size - HEADER_SIZE, stream->swap);
	return 1;
}

static int start_unpacking(struct op_stream *stream, struct op_raw_record *raw)
{
	struct op_cursor data = raw->body;

	if (raw->type == OP_RECORD_COMPRESSED2)
		data = op_take_cursor(&raw->body, op_u64(&raw->body));
	if (data.failed)
		return op_stream_damaged(stream, raw->offset,
					 "compressed data overrun their record");
	if (stream->unpacking)
		return op_stream_damaged(stream, raw->offset, "a record is compressed twice");
	if (!stream->zstd) {
		stream->zstd = ZSTD_createDStream();
		if (!stream->zstd)
			return cannot_read(stream, ENOMEM);
		ZSTD_DCtx_setParameter(stream->zstd, ZSTD_d_windowLogMax, MAX_WINDOW_LOG);
		stream->unpacked.dst = op_alloc(UNPACKED_SIZE, 1);
		stream->unpacked.size = UNPACKED_SIZE;
	}
	stream->packed = (ZSTD_inBuffer) { data.at, data.left, 0 };
	stream->packed_offset = raw->offset;
	stream->unpacking = true;
	return 0;
}

/* Returns 0 when the next compressed record is needed: a record can span two. */
static int next_unpacked(struct op_stream *stream, struct op_raw_record *raw)
{
	ZSTD_outBuffer *out = &stream->unpacked;

	raw->offset = stream->packed_offset;
	for (;;) {
		const uint8_t *record = (uint8_t *)out->dst + stream->unpacked_next;
		size_t held = out->pos - stream->unpacked_next, result;

		if (held >= HEADER_SIZE) {
			size_t size = read_header(stream, record, raw);

			if (size > MAX_RECORD_SIZE)
				return too_large(stream, raw);
			if (size < HEADER_SIZE || !raw->type)
				return op_stream_damaged(stream, raw->offset,
							 "a compressed record has an impossible header");
			if (size <= held) {
				stream->unpacked_next += size;
				return set_body(stream, record, size, raw);
			}
		}
		memmove(out->dst, record, held);
		out->pos = held;
		stream->unpacked_next = 0;
		if (held == out->size) {
			out->size *= 2;
			out->dst = op_resize(out->dst, out->size, 1);
		}
		result = ZSTD_decompressStream(stream->zstd, out, &stream->packed);
		if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge)
			return op_stream_over_limit(stream, raw->offset, 1U << (MAX_WINDOW_LOG - 20),
						    "MiB for zstd's window");
		if (ZSTD_isError(result))
			return op_stream_damaged(stream, raw->offset,
						 "zstd cannot decompress a record");
		if (out->pos == held && stream->packed.pos == stream->packed.size) {
			stream->unpacking = false;
			return 0;
		}
	}
}

static int start_next_stream(struct op_stream *stream, struct op_raw_record *raw)
{
	const uint8_t *header = op_input_peek(&stream->input, sizeof(struct op_stream_header));

	if (!header)
		return op_stream_truncated(stream, raw->offset);
	if (read_magic(stream, header) != sizeof(struct op_stream_header))
		return op_stream_damaged(stream, raw->offset,
					 "a file-mode recording follows, and only streams can be joined");
	op_input_advance(&stream->input, sizeof(struct op_stream_header));
	if (stream->zstd)
		ZSTD_initDStream(stream->zstd);
	stream->unpacked.pos = 0;
	stream->unpacked_next = 0;
	raw->type = OP_RECORD_NEW_STREAM;
	return 1;
}

static int end_of_records(struct op_stream *stream)
{
	if (stream->input.error || stream->unpacked.pos > stream->unpacked_next)
		return op_stream_truncated(stream, stream->input.offset);
	return 0;
}

static int next_stored(struct op_stream *stream, struct op_raw_record *raw)
{
	struct op_input *input = &stream->input;
	const uint8_t *record;
	size_t size;

	if (stream->payload && !op_input_skip(input, stream->payload))
		return op_stream_truncated(stream, input->offset);
	stream->payload = 0;
	raw->offset = input->offset;
	if (raw->offset >= stream->data_end)
		return end_of_records(stream);
	record = op_input_peek(input, HEADER_SIZE);
	if (!record && !input->end && stream->data_end == UINT64_MAX)
		return end_of_records(stream);
	if (!record)
		return op_stream_truncated(stream, raw->offset);
	if (stream->pipe_mode && (is_magic(record, false) || is_magic(record, true)))
		return start_next_stream(stream, raw);

	size = read_header(stream, record, raw);
	if (size > MAX_RECORD_SIZE)
		return too_large(stream, raw);
	if (size < HEADER_SIZE || !raw->type) {
		/* After a power cut, a file can be longer than what was written to it. */
		if (op_input_only_zeros(input))
			return op_stream_truncated(stream, raw->offset);
		return op_stream_damaged(stream, raw->offset, "a record has an impossible header");
	}
	if (size > stream->data_end - raw->offset)
		return op_stream_damaged(stream, raw->offset, "a record overruns the data section");
	record = op_input_peek(input, size);
	if (!record)
		return op_stream_truncated(stream, raw->offset);
	op_input_advance(input, size);
	return set_body(stream, record, size, raw);
}

static int add_piece(struct op_stream *stream, const struct op_raw_record *raw)
{
	if (stream->pieces.count + raw->body.left > MAX_RECORD_SIZE)
		return too_large(stream, raw);
	for (size_t i = 0; i < raw->body.left; i++)
		op_push(&stream->pieces) = raw->body.at[i];
	return 0;
}

static int join_pieces(struct op_stream *stream, struct op_raw_record *raw)
{
	size_t size = stream->pieces.count;

	stream->pieces.count = 0;
	if (size < HEADER_SIZE || read_header(stream, stream->pieces.at, raw) != size || !raw->type)
		return op_stream_damaged(stream, raw->offset,
					 "the pieces of a split record do not add up");
	return set_body(stream, stream->pieces.at, size, raw);
}

/* Returns 1 if the record is for the reader, and 0 if it only wraps others. */
static int unwrap(struct op_stream *stream, struct op_raw_record *raw)
{
	switch (raw->type) {
	case OP_RECORD_COMPRESSED:
	case OP_RECORD_COMPRESSED2:
		return start_unpacking(stream, raw);
	case OP_RECORD_SIMPLEPERF_SPLIT:
		return add_piece(stream, raw);
	case OP_RECORD_SIMPLEPERF_SPLIT_END:
		return join_pieces(stream, raw);
	case OP_RECORD_AUXTRACE:
		stream->payload = op_u64(&raw->body);
		return 0;
	case OP_RECORD_TRACING_DATA:
		/* simpleperf, which writes no pipes, keeps the payload inside. */
		if (stream->pipe_mode)
			stream->payload = op_u32(&raw->body);
		return 0;
	default:
		return 1;
	}
}

int op_stream_next(struct op_stream *stream, struct op_raw_record *raw)
{
	int result = 0;

	while (!result) {
		bool unpacking = stream->unpacking;

		result = unpacking ? next_unpacked(stream, raw) : next_stored(stream, raw);
		if (result > 0)
			result = unwrap(stream, raw);
		else if (!unpacking)
			break;
	}
	return result;
}
