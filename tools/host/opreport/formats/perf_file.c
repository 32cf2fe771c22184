// SPDX-License-Identifier: GPL-2.0
/*
 * --format=perf: a file-mode perf.data in which every stack is a plain call chain, for
 * viewers that refuse pipe mode or cannot unwind another machine's stack copies.
 *
 * The file's header gives the size of the data and precedes it, and the output may be a
 * pipe. So the records go to a temporary file until the last sample has been read.
 */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/opreport/formats/format.h"
#include "tools/host/opreport/formats/perf_records.h"

#define FILE_MAGIC		0x32454c4946524550ULL	/* "PERFILE2" */
#define MISC_BUILD_ID_SIZE	0x8000			/* the byte after the id gives its size */
/* The recorder notes no smaller step of the wall clock. */
#define LEAST_STEP_NS		10000000ULL

struct section {
	uint64_t offset, size;
};

struct file_header {
	uint64_t magic, size, attr_size;
	struct section attrs, data, unused_event_types;
	uint64_t features[4];		/* a bit for each feature that follows the data */
};

struct file_attr {
	struct perf_event_attr attr;
	struct section ids;
};

static struct perf_records records;
/* The events that have samples. Each has one id, its index plus one. */
static OP_VEC(const struct event *) events;

/* The file has room for one reading of the wall clock. It gets that of its first sample. */
static struct {
	bool is_known;
	struct op_clock_reading reading;
	uint64_t misdated_samples;	/* those to which another reading applies, or none */
} wall_clock;

static bool agree(const struct op_clock_reading *a, const struct op_clock_reading *b)
{
	uint64_t step = (a->wall - a->time) - (b->wall - b->time);

	return op_min(step, -step) < LEAST_STEP_NS;
}

static void follow_wall_clock(const struct op_clock_reading *reading, uint64_t samples)
{
	if (reading && !events.count) {
		wall_clock.is_known = true;
		wall_clock.reading = *reading;
	}
	if (wall_clock.is_known && !(reading && agree(reading, &wall_clock.reading)))
		wall_clock.misdated_samples += samples;
}

static uint64_t id_of(const struct event *event)
{
	for (size_t i = 0; i < events.count; i++) {
		if (events.at[i] == event)
			return i + 1;
	}
	op_push(&events) = event;
	return events.count;
}

static void take_stack(const struct event *event, const struct op_record *record,
		       const struct op_stack *stack, const struct op_sample_times *times)
{
	follow_wall_clock(op_times_reading(times), record->sample.count);
	if (!records.file)
		records.file = tmpfile();
	if (!records.file)
		op_die("cannot create a temporary file: %s", strerror(errno));
	perf_records_add(&records, id_of(event), record, stack);
}

static struct perf_event_attr attr_of(const struct event *event)
{
	const struct perf_event_attr *recorded = &event->first->attr;

	return (struct perf_event_attr){
		/* perf refuses a tracepoint without its format, which is not exported. */
		.type = recorded->type == PERF_TYPE_TRACEPOINT ? PERF_TYPE_RAW : recorded->type,
		.size = sizeof(*recorded),
		.config = recorded->config,
		.sample_period = recorded->sample_period,
		.freq = recorded->freq,
		.exclude_user = recorded->exclude_user,
		.exclude_kernel = recorded->exclude_kernel,
		.sample_type = EXPORT_SAMPLE_TYPE,
		.mmap = 1, .mmap2 = 1, .comm = 1, .comm_exec = 1, .sample_id_all = 1,
		.use_clockid = wall_clock.is_known,
		.clockid = wall_clock.reading.clock,
	};
}

static void put_u32(FILE *out, uint32_t value)
{
	fwrite(&value, sizeof(value), 1, out);
}

static size_t padded_size(const char *text)
{
	return (strlen(text) + 8) & ~(size_t)7;
}

static void put_padded(FILE *out, const char *text)
{
	static const char zeros[8];

	fputs(text, out);
	fwrite(zeros, 1, padded_size(text) - strlen(text), out);
}

static void put_string(FILE *out, const char *text)
{
	if (!text)
		return;
	put_u32(out, padded_size(text));
	put_padded(out, text);
}

static void put_build_id(FILE *out, const struct op_image *image, const char *path)
{
	bool kernel = image->kind == OP_IMAGE_KERNEL || image->kind == OP_IMAGE_MODULE;
	struct {
		struct perf_event_header header;
		uint32_t pid;
		uint8_t bytes[OP_BUILD_ID_MAX], size, reserved[3];
	} entry = { .pid = OP_KERNEL_PID, .size = image->build_id.size };

	/* The kernel's mapping has the name of a symbol after its path, but this entry does not. */
	if (image->kind == OP_IMAGE_KERNEL)
		path = image->path;
	if (!entry.size || strlen(path) >= PATH_MAX)
		return;
	entry.header.misc = MISC_BUILD_ID_SIZE |
			    (kernel ? PERF_RECORD_MISC_KERNEL : PERF_RECORD_MISC_USER);
	entry.header.size = sizeof(entry) + padded_size(path);
	memcpy(entry.bytes, image->build_id.bytes, sizeof(entry.bytes));
	fwrite(&entry, sizeof(entry), 1, out);
	put_padded(out, path);
}

static void put_event_names(FILE *out)
{
	put_u32(out, events.count);
	put_u32(out, sizeof(struct perf_event_attr));
	for (uint64_t id = 1; id <= events.count; id++) {
		struct perf_event_attr attr = attr_of(events.at[id - 1]);

		fwrite(&attr, sizeof(attr), 1, out);
		put_u32(out, 1);
		put_string(out, events.at[id - 1]->first->name);
		fwrite(&id, sizeof(id), 1, out);
	}
}

static void put_wall_clock(FILE *out)
{
	put_u32(out, OP_CLOCK_DATA_VERSION);
	put_u32(out, wall_clock.reading.clock);
	fwrite(&wall_clock.reading.wall, sizeof(uint64_t), 1, out);
	fwrite(&wall_clock.reading.time, sizeof(uint64_t), 1, out);
}

/* Writes nothing for a feature that is not exported, or that the recording lacks. */
static void put_feature(FILE *out, unsigned int feature, const struct op_recording *recording)
{
	switch (feature) {
	case OP_FEATURE_BUILD_ID:
		for (size_t i = 0; i < records.images.count; i++)
			put_build_id(out, records.images.at[i].image, records.images.at[i].path);
		break;
	case OP_FEATURE_HOSTNAME:
		put_string(out, recording->hostname);
		break;
	case OP_FEATURE_OSRELEASE:
		put_string(out, recording->os_release);
		break;
	case OP_FEATURE_ARCH:
		put_string(out, recording->arch);
		break;
	case OP_FEATURE_NRCPUS:
		put_u32(out, records.cpus);	/* available */
		put_u32(out, records.cpus);	/* online */
		break;
	case OP_FEATURE_CPUDESC:
		put_string(out, recording->cpu_description);
		break;
	case OP_FEATURE_CMDLINE:
		if (recording->command_line)
			put_u32(out, 1);
		put_string(out, recording->command_line);
		break;
	case OP_FEATURE_EVENT_DESC:
		put_event_names(out);
		break;
	case OP_FEATURE_CLOCK_DATA:
		if (wall_clock.is_known)
			put_wall_clock(out);
		break;
	}
}

/* The features of the file, in the order of their numbers. Offsets count from `bytes`. */
struct features {
	char *bytes;
	size_t size, count;
	struct section sections[OP_FEATURE_CLOCK_DATA + 1];
	uint64_t mask;
};

static void make_features(struct features *features, const struct op_recording *recording)
{
	FILE *memory = open_memstream(&features->bytes, &features->size);

	if (!memory)
		op_die("out of memory");
	for (unsigned int feature = 0; feature < OP_COUNT(features->sections); feature++) {
		uint64_t start = ftello(memory), size;

		put_feature(memory, feature, recording);
		size = ftello(memory) - start;
		if (!size)
			continue;
		features->sections[features->count++] = (struct section){ start, size };
		features->mask |= 1ULL << feature;
	}
	fclose(memory);
}

/* Writes the header, then each event's id, then the attrs. Returns where the data will end. */
static uint64_t put_header(FILE *out, uint64_t data_size, uint64_t feature_mask)
{
	struct file_header header = {
		FILE_MAGIC, sizeof(header), sizeof(struct file_attr),
		.attrs = { sizeof(header) + events.count * sizeof(uint64_t),
			   events.count * sizeof(struct file_attr) },
		.features = { feature_mask },
	};

	header.data = (struct section){ header.attrs.offset + header.attrs.size, data_size };
	fwrite(&header, sizeof(header), 1, out);
	for (uint64_t id = 1; id <= events.count; id++)
		fwrite(&id, sizeof(id), 1, out);
	for (size_t i = 0; i < events.count; i++) {
		struct file_attr attr = {
			attr_of(events.at[i]),
			{ sizeof(header) + i * sizeof(uint64_t), sizeof(uint64_t) },
		};

		fwrite(&attr, sizeof(attr), 1, out);
	}
	return header.data.offset + data_size;
}

static void put_data(FILE *out)
{
	static char block[65536];
	size_t size;

	rewind(records.file);
	while ((size = fread(block, 1, sizeof(block), records.file)))
		fwrite(block, 1, size, out);
	if (ferror(records.file))
		op_die("cannot read the temporary file: %s", strerror(errno));
}

static void print_perf(FILE *out, const struct report *report)
{
	const struct op_selection *selection = &report->selections[NEW];
	struct features features = {};
	uint64_t features_start;

	if (!events.count)
		op_die("there are no samples to write, and a perf.data cannot be empty");
	for (size_t i = 0; i < selection->profiles.count; i++)
		perf_records_add_lost(&records, selection->profiles.at[i]->recording.lost_samples);
	if (fflush(records.file) || ferror(records.file))
		op_die("cannot write the temporary file: %s", strerror(errno));
	if (wall_clock.misdated_samples)
		op_warn("warning: perf's format holds one reading of the wall clock, so samples after a step or from another boot get a wrong time of day: %" PRIu64 ". Export those apart, with --time or --input",
			wall_clock.misdated_samples);

	make_features(&features, &selection->profiles.at[0]->recording);
	features_start = put_header(out, ftello(records.file), features.mask) +
			 features.count * sizeof(struct section);
	put_data(out);
	for (size_t i = 0; i < features.count; i++)
		features.sections[i].offset += features_start;
	fwrite(features.sections, sizeof(struct section), features.count, out);
	fwrite(features.bytes, 1, features.size, out);

	free(features.bytes);
	free(events.at);
	fclose(records.file);
	perf_records_free(&records);
}

const struct report_format perf_format = {
	.name = "perf",
	.take_stack = take_stack,
	.print = print_perf,
	.ignored_options = "%adgnrstw",
	.is_binary = true,
};
