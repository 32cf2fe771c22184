// SPDX-License-Identifier: GPL-2.0
/* Splits a perf.data file into records, undoing compression and simpleperf's splitting. */
#include "tools/lib/perfdata/data_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <zstd_errors.h>

#define HEADER_SIZE	sizeof(struct perf_event_header)
#define MAX_RECORD_MIB	64
#define MAX_RECORD_SIZE	((size_t)MAX_RECORD_MIB << 20)
/* A window of 128 MiB, as zstd's highest compression level uses. */
#define MAX_WINDOW_LOG	27
#define UNPACKED_SIZE	(256UL << 10)
/*
 * Beyond the first MiBs, compressed records may unpack to this many times their size.
 * That admits the best case of a real recording: copied stacks of 64 KiB that differ
 * only in their time.
 */
#define MAX_UNPACKED_RATIO	4096
#define FREE_UNPACKED_MIB	256

int op_data_file_damaged(struct op_data_file *file, uint64_t offset, const char *what)
{
	return op_fail(file->error, "%s is damaged at offset %" PRIu64 ": %s",
		       file->recording->name, offset, what);
}

int op_data_file_over_limit(struct op_data_file *file, uint64_t offset, unsigned int limit,
			    const char *what)
{
	return op_fail(file->error, "%s is over the limit of %u %s, at offset %" PRIu64,
		       file->recording->name, limit, what, offset);
}

int op_data_file_check_limits(struct op_data_file *file, uint64_t offset)
{
	if (file->recording->events.count > OP_MAX_EVENTS)
		return op_data_file_over_limit(file, offset, OP_MAX_EVENTS, "events");
	if (file->recording->notes.count > OP_MAX_NOTES)
		return op_data_file_over_limit(file, offset, OP_MAX_NOTES, "notes");
	return 0;
}

static int too_large(struct op_data_file *file, const struct op_raw_record *raw)
{
	return op_data_file_over_limit(file, raw->offset, MAX_RECORD_MIB, "MiB for a record");
}

static int cannot_read(struct op_data_file *file, int error)
{
	return op_fail(file->error, "cannot read %s: %s", file->recording->name,
		       strerror(error));
}

int op_data_file_truncated(struct op_data_file *file, uint64_t offset)
{
	if (file->window.error)
		return cannot_read(file, file->window.error);
	file->recording->truncated = true;
	op_notify(file->recording, OP_NOTICE_INPUT,
		  "%s is truncated at offset %" PRIu64 "; only what precedes that is used",
		  file->recording->name, offset);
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

bool op_data_file_has_magic(const uint8_t *bytes)
{
	return is_magic(bytes, false) || is_magic(bytes, true) || is_old_magic(bytes);
}

/* Sets the file's byte order. Returns the header's size, which tells pipe from file mode. */
static uint64_t read_magic(struct op_data_file *file, const uint8_t *header)
{
	struct op_cursor size = op_cursor(header + 8, 8, false);

	file->swap = is_old_magic(header) ? op_u64(&size) > UINT32_MAX : is_magic(header, true);
	size = op_cursor(header + 8, 8, file->swap);
	return op_u64(&size);
}

int op_data_file_open(struct op_data_file *file, const char *path)
{
	const char *name = file->recording->name;
	struct op_window *window = &file->window;
	const uint8_t *header;

	file->data_end = UINT64_MAX;
	if (op_window_open(window, path))
		return cannot_read(file, errno);
	header = op_window_peek(window, sizeof(struct op_stream_header));
	if (window->error)
		return cannot_read(file, window->error);
	if (!header)
		return op_fail(file->error, "%s is %s", name,
			       window->end ? "too short to be a recording" : "empty");
	if (!op_data_file_has_magic(header))
		return op_fail(file->error,
			       "%s is not a perf.data recording: it does not start with PERFILE2",
			       name);

	file->header_size = read_magic(file, header);
	file->pipe_mode = file->header_size == sizeof(struct op_stream_header);
	if (file->pipe_mode) {
		op_window_advance(window, file->header_size);
		return 0;
	}
	if (op_window_make_seekable(window))
		return op_fail(file->error, "cannot copy %s to a temporary file: %s", name,
			       strerror(window->error ?: errno));
	return 0;
}

int op_data_file_open_part(struct op_data_file *part, const struct op_data_file *first,
			   const char *path)
{
	*part = (struct op_data_file){
		.recording = first->recording, .error = first->error, .swap = first->swap,
		.data_end = UINT64_MAX,
	};
	if (op_window_open(&part->window, path))
		return op_fail(part->error, "cannot read %s: %s", path, strerror(errno));
	return 0;
}

void op_data_file_close(struct op_data_file *file)
{
	op_window_close(&file->window);
	ZSTD_freeDStream(file->zstd);
	free(file->unpacked.dst);
	free(file->pieces.at);
}

/*
 * Fills in the type and misc of @raw, and returns the size of the whole record.
 * simpleperf's own types keep the upper 16 bits of the size in misc.
 */
static inline size_t read_header(const struct op_data_file *file, const uint8_t *bytes,
				 struct op_raw_record *raw)
{
	struct op_cursor header = op_cursor(bytes, HEADER_SIZE, file->swap);
	size_t size;

	raw->type = op_u32(&header);
	raw->misc = op_u16(&header);
	size = op_u16(&header);
	if (raw->type > OP_RECORD_SIMPLEPERF && raw->type <= OP_RECORD_LAST_SIMPLEPERF)
		size |= (size_t)raw->misc << 16;
	return size;
}

static int set_body(const struct op_data_file *file, const uint8_t *record, size_t size,
		    struct op_raw_record *raw)
{
	/* Field by field: GCC copies a whole cursor through the stack, which stalls the CPU. */
	raw->body.at = record + HEADER_SIZE;
	raw->body.left = size - HEADER_SIZE;
	raw->body.swap = file->swap;
	raw->body.failed = false;
	raw->is_stored = false;
	raw->is_deferred = false;
	return 1;
}

static int start_unpacking(struct op_data_file *file, struct op_raw_record *raw)
{
	struct op_cursor data = raw->body;

	if (raw->type == OP_RECORD_COMPRESSED2)
		data = op_take_cursor(&raw->body, op_u64(&raw->body));
	if (data.failed)
		return op_data_file_damaged(file, raw->offset,
					    "compressed data overrun their record");
	if (file->unpacking)
		return op_data_file_damaged(file, raw->offset, "a record is compressed twice");
	if (!file->zstd) {
		file->zstd = ZSTD_createDStream();
		if (!file->zstd)
			return cannot_read(file, ENOMEM);
		ZSTD_DCtx_setParameter(file->zstd, ZSTD_d_windowLogMax, MAX_WINDOW_LOG);
		file->unpacked.dst = op_alloc(UNPACKED_SIZE, 1);
		file->unpacked.size = UNPACKED_SIZE;
	}
	file->packed = (ZSTD_inBuffer) { data.at, data.left, 0 };
	file->packed_offset = raw->offset;
	file->unpacking = true;
	file->recording->packed_bytes += data.left;
	return 0;
}

/* Counts @size more unpacked bytes, and returns whether they are within the limit. */
static bool may_unpack(struct op_recording *recording, size_t size)
{
	recording->unpacked_bytes += size;
	return recording->unpacked_bytes <= ((uint64_t)FREE_UNPACKED_MIB << 20) +
					    recording->packed_bytes * MAX_UNPACKED_RATIO;
}

/*
 * Gives the next record out of the compressed data. Returns 0 when those are used up;
 * a partial record is kept, since the next compressed record continues it.
 */
static int next_unpacked(struct op_data_file *file, struct op_raw_record *raw)
{
	ZSTD_outBuffer *out = &file->unpacked;

	raw->offset = file->packed_offset;
	for (;;) {
		const uint8_t *record = (uint8_t *)out->dst + file->unpacked_next;
		size_t held = out->pos - file->unpacked_next, result;

		if (held >= HEADER_SIZE) {
			size_t size = read_header(file, record, raw);

			if (size > MAX_RECORD_SIZE)
				return too_large(file, raw);
			if (size < HEADER_SIZE || !raw->type)
				return op_data_file_damaged(file, raw->offset,
							    "a compressed record has an impossible header");
			if (size <= held) {
				file->unpacked_next += size;
				return set_body(file, record, size, raw);
			}
		}
		memmove(out->dst, record, held);
		out->pos = held;
		file->unpacked_next = 0;
		if (held == out->size) {
			out->size *= 2;
			out->dst = op_resize(out->dst, out->size, 1);
		}
		result = ZSTD_decompressStream(file->zstd, out, &file->packed);
		if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge)
			return op_data_file_over_limit(file, raw->offset,
						       1U << (MAX_WINDOW_LOG - 20),
						       "MiB for zstd's window");
		if (ZSTD_isError(result))
			return op_data_file_damaged(file, raw->offset,
						    "zstd cannot decompress a record");
		if (!may_unpack(file->recording, out->pos - held))
			return op_data_file_over_limit(file, raw->offset, MAX_UNPACKED_RATIO,
						       "unpacked bytes for each compressed byte");
		if (out->pos == held && file->packed.pos == file->packed.size) {
			file->unpacking = false;
			return 0;
		}
	}
}

static int start_next_stream(struct op_data_file *file, struct op_raw_record *raw)
{
	const uint8_t *header = op_window_peek(&file->window, sizeof(struct op_stream_header));

	if (!header)
		return op_data_file_truncated(file, raw->offset);
	if (read_magic(file, header) != sizeof(struct op_stream_header))
		return op_data_file_damaged(file, raw->offset,
					    "a file-mode recording follows, and only streams can be joined");
	op_window_advance(&file->window, sizeof(struct op_stream_header));
	if (file->zstd)
		ZSTD_initDStream(file->zstd);
	file->unpacked.pos = 0;
	file->unpacked_next = 0;
	raw->type = OP_RECORD_NEW_STREAM;
	return 1;
}

static int end_of_records(struct op_data_file *file)
{
	if (file->window.error || file->unpacked.pos > file->unpacked_next)
		return op_data_file_truncated(file, file->window.offset);
	return 0;
}

static int next_stored(struct op_data_file *file, struct op_raw_record *raw)
{
	struct op_window *window = &file->window;
	const uint8_t *record;
	size_t size;

	if (file->payload && !op_window_skip(window, file->payload))
		return op_data_file_truncated(file, window->offset);
	file->payload = 0;
	raw->offset = window->offset;
	if (raw->offset >= file->data_end)
		return end_of_records(file);
	record = op_window_peek(window, HEADER_SIZE);
	if (!record && !window->end && file->data_end == UINT64_MAX)
		return end_of_records(file);
	if (!record)
		return op_data_file_truncated(file, raw->offset);
	if (file->pipe_mode && (is_magic(record, false) || is_magic(record, true)))
		return start_next_stream(file, raw);

	size = read_header(file, record, raw);
	if (size > MAX_RECORD_SIZE)
		return too_large(file, raw);
	if (size < HEADER_SIZE || !raw->type) {
		/*
		 * After a power cut, a file can end in zeros where data never reached
		 * the disk. That is truncation, not damage.
		 */
		if (op_window_only_zeros(window))
			return op_data_file_truncated(file, raw->offset);
		return op_data_file_damaged(file, raw->offset, "a record has an impossible header");
	}
	if (size > file->data_end - raw->offset)
		return op_data_file_damaged(file, raw->offset,
					    "a record overruns the data section");
	record = op_window_peek(window, size);
	if (!record)
		return op_data_file_truncated(file, raw->offset);
	op_window_advance(window, size);
	set_body(file, record, size, raw);
	raw->is_stored = true;
	return 1;
}

static int add_piece(struct op_data_file *file, const struct op_raw_record *raw)
{
	if (file->pieces.count + raw->body.left > MAX_RECORD_SIZE)
		return too_large(file, raw);
	for (size_t i = 0; i < raw->body.left; i++)
		op_push(&file->pieces) = raw->body.at[i];
	return 0;
}

static int join_pieces(struct op_data_file *file, struct op_raw_record *raw)
{
	size_t size = file->pieces.count;

	file->pieces.count = 0;
	if (size < HEADER_SIZE || read_header(file, file->pieces.at, raw) != size || !raw->type)
		return op_data_file_damaged(file, raw->offset,
					    "the pieces of a split record do not add up");
	return set_body(file, file->pieces.at, size, raw);
}

/*
 * Makes the tracing data the record's body. In pipe mode it follows the record.
 * simpleperf, which writes only file mode, counts it in the record's size.
 */
static int take_tracing_data(struct op_data_file *file, struct op_raw_record *raw)
{
	uint32_t size = op_u32(&raw->body);

	raw->type = OP_RECORD_TRACING_DATA;
	if (!file->pipe_mode)
		return 1;
	file->payload = size;
	/* A peek would move the compressed data that is being unpacked. */
	if (file->unpacking)
		return 0;
	if (size > MAX_RECORD_SIZE)
		return too_large(file, raw);
	raw->body = op_cursor(op_window_peek(&file->window, size), size, file->swap);
	return !!raw->body.at;
}

/*
 * Returns 1 if the record is for the reader, 0 if it only wraps others or is skipped,
 * and -1 on error.
 */
static int unwrap(struct op_data_file *file, struct op_raw_record *raw)
{
	switch (raw->type) {
	case OP_RECORD_COMPRESSED:
	case OP_RECORD_COMPRESSED2:
		return start_unpacking(file, raw);
	case OP_RECORD_SIMPLEPERF_SPLIT:
		return add_piece(file, raw);
	case OP_RECORD_SIMPLEPERF_SPLIT_END:
		return join_pieces(file, raw);
	case OP_RECORD_AUXTRACE:
		file->payload = op_u64(&raw->body);
		file->recording->aux_bytes += file->payload;
		return 0;
	case OP_RECORD_TRACING_DATA:
	case OP_RECORD_SIMPLEPERF_TRACING:
		return take_tracing_data(file, raw);
	default:
		return 1;
	}
}

int op_data_file_next(struct op_data_file *file, struct op_raw_record *raw)
{
	int result = 0;

	while (!result) {
		bool unpacking = file->unpacking;

		result = unpacking ? next_unpacked(file, raw) : next_stored(file, raw);
		if (result > 0)
			result = unwrap(file, raw);
		else if (!unpacking)
			break;
	}
	return result;
}
