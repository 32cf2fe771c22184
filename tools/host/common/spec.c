// SPDX-License-Identifier: GPL-2.0
/* Parses profile specifications, and matches samples and images against them. */
#include "tools/host/common/spec.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/words.h"
#include "tools/host/common/input.h"
#include "tools/host/common/shared_options.h"
#include "tools/lib/base/file.h"

#define TAG_LETTERS	"abcdefghijklmnopqrstuvwxyz-"
/* The kernel truncates a thread's name to this length. */
#define COMM_LENGTH	15

static const char *const tag_names[OP_TAGS] = {
	[OP_TAG_IMAGE] = "image",
	[OP_TAG_IMAGE_EXCLUDE] = "image-exclude",
	[OP_TAG_LIB_IMAGE] = "lib-image",
	[OP_TAG_ARCHIVE] = "archive",
	[OP_TAG_INPUT] = "input",
	[OP_TAG_SESSION] = "session",
	[OP_TAG_SESSION_EXCLUDE] = "session-exclude",
	[OP_TAG_TIME] = "time",
	[OP_TAG_EVENT] = "event",
	[OP_TAG_COMM] = "comm",
	[OP_TAG_COUNT] = "count",
	[OP_TAG_UNIT_MASK] = "unit-mask",
	[OP_TAG_TGID] = "tgid",
	[OP_TAG_TID] = "tid",
	[OP_TAG_CPU] = "cpu",
};

const char *op_tag_name(enum op_tag tag)
{
	return tag_names[tag];
}

static bool take_number(const char **text, uint64_t *number)
{
	char *end;

	if (!isdigit((unsigned char)**text))
		return false;
	errno = 0;
	*number = strtoull(*text, &end, strncasecmp(*text, "0x", 2) ? 10 : 16);
	*text = end;
	return !errno;
}

static bool parse_range(struct op_spec_value *value)
{
	const char *text = value->text;

	value->high = UINT64_MAX;
	if (!strcmp(text, "all"))
		return true;
	if (!take_number(&text, &value->low))
		return false;
	value->high = value->low;
	if (*text == '-' && (text++, !take_number(&text, &value->high)))
		return false;
	return !*text && value->low <= value->high;
}

static void add_value(struct op_spec *spec, enum op_tag tag, const char *text)
{
	struct op_spec_value value = { text };

	if (!*text)
		op_die_usage("a profile specification has an empty value");
	if (tag >= OP_TAG_COUNT && !parse_range(&value))
		op_die_usage("%s: takes numbers, ranges or 'all', not '%s'", tag_names[tag], text);
	if (tag == OP_TAG_ARCHIVE && spec->values[tag].count)
		op_die_usage("a profile can come from only one archive");
	op_push(&spec->values[tag]) = value;
	spec->narrows |= tag < OP_TAG_ARCHIVE || tag >= OP_TAG_EVENT;
}

static void add_word(struct op_spec *spec, const char *word)
{
	size_t length = strspn(word, TAG_LETTERS);
	enum op_tag tag = OP_TAG_IMAGE;
	struct op_word_list list = {};

	if (!length || word[length] != ':') {
		add_value(spec, op_operand_is_recording(word) ? OP_TAG_INPUT : OP_TAG_BARE, word);
		return;
	}
	while (strlen(tag_names[tag]) != length || !op_starts_with(word, tag_names[tag])) {
		if (++tag == OP_TAGS)
			op_die_usage("unknown tag in the profile specification '%s'", word);
	}
	if (tag == OP_TAG_TIME)
		spec->span = op_parse_span(word + length + 1);
	else if (tag == OP_TAG_ARCHIVE || tag == OP_TAG_INPUT)
		op_push(&list.items) = word + length + 1;
	else
		op_add_words(&list, word + length + 1);
	for (size_t i = 0; i < list.items.count; i++)
		add_value(spec, tag, list.items.at[i]);
	free(list.items.at);
}

size_t op_spec_parse(struct op_spec specs[2], int count, char **operands)
{
	size_t braces = 0;

	specs[0].span = op_shared.span;
	specs[1].span = op_shared.span;
	for (int i = 0; i < count; i++) {
		const char *word = operands[i];

		if (!strcmp(word, "{") || !strcmp(word, "}")) {
			if (*word != "{}{}"[braces++])
				op_die_usage("write a comparison as: COMMON { OLD } { NEW }");
		} else if (*word == '{') {
			op_die_usage("put blanks around the braces of '%s'", word);
		} else if (braces % 2) {
			add_word(&specs[braces / 2], word);
		} else {
			add_word(&specs[0], word);
			add_word(&specs[1], word);
		}
	}
	if (braces % 2)
		op_die_usage("a '{' is not closed; put blanks around the braces");
	return braces ? 2 : 1;
}

void op_spec_free(struct op_spec *spec)
{
	for (size_t tag = 0; tag < OP_TAGS; tag++)
		free(spec->values[tag].at);
	op_hash_clear(&spec->verdicts, NULL);
}

bool op_spec_lists(const struct op_spec *spec, enum op_tag tag, const char *text, int flags)
{
	for (size_t i = 0; i < spec->values[tag].count; i++) {
		if (op_matches(spec->values[tag].at[i].text, text, flags))
			return true;
	}
	return false;
}

static bool takes_number(const struct op_spec *spec, enum op_tag tag, uint64_t number)
{
	for (size_t i = 0; i < spec->values[tag].count; i++) {
		const struct op_spec_value *value = &spec->values[tag].at[i];

		if (number >= value->low && number <= value->high)
			return true;
	}
	return !spec->values[tag].count;
}

/* The module records the CPU's own name for an event, whichever name the user gave it. */
static const char *portable_name(const struct perf_event_attr *attr)
{
	if (attr->type == PERF_TYPE_HARDWARE && attr->config == PERF_COUNT_HW_CPU_CYCLES)
		return "CPU_CYCLES";
	if (attr->type == PERF_TYPE_HARDWARE && attr->config == PERF_COUNT_HW_INSTRUCTIONS)
		return "INSTRUCTIONS";
	return "";
}

static bool names_event(const char *pattern, const void *subject)
{
	const struct op_event *event = subject;

	return op_matches(pattern, event->name, FNM_CASEFOLD) ||
	       (event->has_code && !strcasecmp(pattern, portable_name(&event->attr)));
}

static bool names_thread(const char *pattern, const void *name)
{
	return op_matches(pattern, name, 0) ||
	       (strlen(name) == COMM_LENGTH && op_starts_with(pattern, name));
}

/* Whether a value of @tag names @subject. Matching is slow, so the answer is cached. */
static bool takes_named(struct op_spec *spec, enum op_tag tag, const void *subject,
			bool (*names)(const char *pattern, const void *subject))
{
	static bool answers[] = { false, true };
	bool *verdict;

	if (!spec->values[tag].count)
		return true;
	verdict = op_hash_get(&spec->verdicts, (uintptr_t)subject);
	if (verdict)
		return *verdict;
	verdict = &answers[false];
	for (size_t i = 0; i < spec->values[tag].count && !*verdict; i++)
		verdict = &answers[names(spec->values[tag].at[i].text, subject)];
	op_hash_put(&spec->verdicts, (uintptr_t)subject, verdict);
	return *verdict;
}

bool op_spec_takes_name(struct op_spec *spec, const char *name)
{
	return takes_named(spec, OP_TAG_COMM, name ?: "", names_thread);
}

bool op_spec_takes_sample(struct op_spec *spec, const struct op_record *record)
{
	const struct op_event *event = record->event;

	return takes_number(spec, OP_TAG_CPU, record->cpu) &&
	       takes_number(spec, OP_TAG_TGID, record->pid) &&
	       takes_number(spec, OP_TAG_TID, record->tid) &&
	       takes_number(spec, OP_TAG_COUNT, event->attr.sample_period) &&
	       takes_number(spec, OP_TAG_UNIT_MASK, event->unit_mask) &&
	       takes_named(spec, OP_TAG_EVENT, event, names_event) &&
	       op_spec_takes_name(spec, record->thread->comm);
}

static bool is_file(const char *path, const struct op_elf *file)
{
	return file && op_is_same_file(path, file->path);
}

/*
 * A pattern can name an image by its path on the target, the last components of that
 * path, its short name, or the path of its copy on the host.
 */
static bool names_image(const char *pattern, const struct op_image *image)
{
	const char *tail = op_starts_with(pattern, "./") ? pattern + 2 : pattern;

	if (op_matches(pattern, image->path, 0) || op_matches(pattern, image->name, 0))
		return true;
	for (const char *slash = strchr(image->path, '/'); slash; slash = strchr(slash + 1, '/')) {
		if (op_matches(tail, slash + 1, FNM_PATHNAME))
			return true;
	}
	if (image->kind == OP_IMAGE_KERNEL && op_starts_with(op_basename(pattern), "vmlinux"))
		return true;
	return is_file(pattern, image->binary) || is_file(pattern, image->debug);
}

/* Whether a value of @tag names @image or, unless @process is NULL, that process's application. */
static bool lists_image(const struct op_spec *spec, enum op_tag tag,
			const struct op_process *process, const struct op_image *image)
{
	for (size_t i = 0; i < spec->values[tag].count; i++) {
		const char *pattern = spec->values[tag].at[i].text;

		if (names_image(pattern, image))
			return true;
		if (!process)
			continue;
		if (process->executable ? names_image(pattern, process->executable) :
					  op_matches(pattern, op_process_app(process, true), 0))
			return true;
	}
	return false;
}

bool op_spec_takes_image(const struct op_spec *spec, const struct op_process *process,
			 const struct op_image *image)
{
	if (lists_image(spec, OP_TAG_IMAGE_EXCLUDE, process, image))
		return false;
	if (spec->values[OP_TAG_LIB_IMAGE].count &&
	    !lists_image(spec, OP_TAG_LIB_IMAGE, NULL, image))
		return false;
	return !(spec->values[OP_TAG_BARE].count + spec->values[OP_TAG_IMAGE].count) ||
	       lists_image(spec, OP_TAG_BARE, process, image) ||
	       lists_image(spec, OP_TAG_IMAGE, process, image);
}
