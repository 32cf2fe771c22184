// SPDX-License-Identifier: GPL-2.0
/* Marks a recording that is being written, and mends one that was left so. */
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/device/os/files.h"
#include "tools/device/os/text.h"
#include "tools/device/record/tool_records.h"
#include "tools/device/session/repair.h"
#include "tools/device/stages/zstd_frame.h"

#define MARK_FILE	".unfinished"
#define MARK_DIGITS	20
#define FIRST_RECORD	((off_t)sizeof(struct op_stream_header))
#define EARLY_END \
	"The recording ends early: its recorder was killed, lost power or could not write. " \
	"Samples after the last dump may be missing."

static int lock(int mark)
{
	return fcntl(mark, F_SETLK, &(struct flock){ .l_type = F_WRLCK, .l_whence = SEEK_SET });
}

static int write_size(int mark, uint64_t size)
{
	char text[MARK_DIGITS + 1];

	snprintf(text, sizeof(text), "%0*" PRIu64, MARK_DIGITS, size);
	return pwrite(mark, text, MARK_DIGITS, 0) == MARK_DIGITS ? 0 : -1;
}

int unfinished_mark(int folder)
{
	int mark = create_file(folder, MARK_FILE, 0600);

	if (mark >= 0 && (lock(mark) || write_size(mark, FIRST_RECORD)))
		close_fd(&mark);
	return mark;
}

/* With an older size, a mending could take the last record before it for a torn one. */
void unfinished_advance(int mark, uint64_t synced_size)
{
	if (!write_size(mark, synced_size))
		sync_file(mark);
}

void unfinished_clear(int folder)
{
	unlinkat(folder, MARK_FILE, 0);
	sync_file(folder);
}

static off_t read_size(int mark, off_t file_size)
{
	char text[MARK_DIGITS + 1] = "";
	uint64_t size;

	if (pread(mark, text, MARK_DIGITS, 0) == MARK_DIGITS &&
	    parse_number(text, 10, file_size, &size) && size > FIRST_RECORD)
		return (off_t)size;
	return FIRST_RECORD;
}

static bool is_plausible(const struct perf_event_header *header)
{
	bool is_kernels = header->type && header->type < PERF_RECORD_MAX;
	bool is_tools = header->type >= OP_RECORD_ATTR && header->type <= RECORD_COMPRESSED;

	return (is_kernels || is_tools) && header->size && header->size % sizeof(__u64) == 0;
}

/* Returns where the sound records end, or -1 if the file cannot be read. */
static off_t find_end(FILE *data, off_t start)
{
	static uint8_t body[UINT16_MAX];
	struct perf_event_header header;
	off_t last = start, end = start;
	size_t size;

	if (fseeko(data, start, SEEK_SET))
		return -1;
	while (fread(&header, sizeof(header), 1, data)) {
		/* A block that never reached the disk can begin inside the record before. */
		if (!is_plausible(&header))
			return last;
		size = header.size - sizeof(header);
		if (fread(body, 1, size, data) != size ||
		    (header.type == RECORD_COMPRESSED && !zstd_frame_looks_whole(body, size)))
			break;
		last = end;
		end += header.size;
	}
	return ferror(data) ? -1 : end;
}

static void note_early_end(int fd, off_t end)
{
	union record_buffer note;

	make_note(&note, OP_NOTE_WARNING, EARLY_END);
	if (pwrite(fd, &note, note.header.size, end) == note.header.size || !ftruncate(fd, end))
		sync_file(fd);
}

/* Returns the new size, or -1. */
static off_t cut_tail(FILE *data, int mark)
{
	struct stat status;
	off_t end;

	if (fstat(fileno(data), &status) || status.st_size < FIRST_RECORD)
		return -1;
	end = find_end(data, read_size(mark, status.st_size));
	return end < 0 || ftruncate(fileno(data), end) || sync_file(fileno(data)) ? -1 : end;
}

bool unfinished_mend(int folder)
{
	int mark = open_plain_file(folder, MARK_FILE, O_RDWR);
	FILE *data;
	off_t end;
	int fd;

	/* A recorder that ends well unlinks its mark before it lets go of the lock. */
	if (mark < 0 || lock(mark) || !name_refers_to(folder, MARK_FILE, mark)) {
		close_fd(&mark);
		return false;
	}
	fd = open_plain_file(folder, OP_RECORDING_FILE, O_RDWR);
	data = fd < 0 ? NULL : fdopen(fd, "r");
	end = data ? cut_tail(data, mark) : -1;
	/* On a full disk, the mark's block makes room for the note. */
	if (end >= 0)
		unfinished_clear(folder);
	close_fd(&mark);
	if (end >= 0)
		note_early_end(fd, end);
	if (data)
		fclose(data);
	else
		close_fd(&fd);
	return true;
}
