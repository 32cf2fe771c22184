// SPDX-License-Identifier: GPL-2.0
/* Finds the recordings that a specification names, and filters their samples. */
#include "tools/host/common/selection.h"

#include <dirent.h>
#include <stdlib.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/text.h"
#include "tools/host/common/header.h"
#include "tools/host/common/input.h"
#include "tools/host/common/recording_path.h"
#include "tools/host/common/session.h"
#include "tools/host/common/shared_options.h"

enum verdict { UNDECIDED, TAKEN, SKIPPED };

struct verdict_key {
	const char *app;
	const struct op_image *executable, *image;
};

static const char *archive_of(const struct op_spec *spec)
{
	return spec->values[OP_TAG_ARCHIVE].count ? spec->values[OP_TAG_ARCHIVE].at[0].text : NULL;
}

/* Returns the session's samples directory, which has a subdirectory for each recording. */
static const char *find_samples_dir(const char *archive)
{
	const char *const places[] = {
		op_shared.session_dir, OP_OPERF_SESSION, OP_OPCONTROL_SESSION, ".",
	};
	size_t end = archive ? OP_COUNT(places) : op_shared.session_dir ? 1 : OP_COUNT(places) - 1;

	for (size_t i = !op_shared.session_dir; i < end; i++) {
		const char *path = op_keep(op_format("%s%s%s/samples", archive ?: "",
						     archive ? "/" : "", places[i]));

		if (op_exists(path))
			return path;
	}
	if (archive)
		op_die("no session in the archive %s; make one with oparchive", archive);
	op_die("no session in %s; name one with --session-dir",
	       op_shared.session_dir ?: "./" OP_OPERF_SESSION " or " OP_OPCONTROL_SESSION);
}

static bool takes_recording(const struct op_spec *spec, const char *name)
{
	if (*name == '.' || op_spec_lists(spec, OP_TAG_SESSION_EXCLUDE, name, 0))
		return false;
	if (spec->values[OP_TAG_SESSION].count)
		return op_spec_lists(spec, OP_TAG_SESSION, name, 0);
	return spec->values[OP_TAG_SESSION_EXCLUDE].count || !strcmp(name, "current");
}

static void add_from_session(struct op_selection *selection)
{
	const struct op_spec *spec = &selection->spec;
	const char *samples = find_samples_dir(archive_of(spec));
	struct dirent **entries = NULL;
	int count = scandir(samples, &entries, NULL, alphasort);

	for (int i = 0; i < count; i++) {
		const char *name = entries[i]->d_name;
		const char *path = op_keep(op_format("%s/%s/" OP_RECORDING_FILE, samples, name));

		if (takes_recording(spec, name) && op_exists(path))
			op_push(&selection->paths) = path;
		free(entries[i]);
	}
	free(entries);
	for (size_t i = 0; i < spec->values[OP_TAG_SESSION].count; i++) {
		const char *name = spec->values[OP_TAG_SESSION].at[i].text;

		if (!strpbrk(name, "*?[") &&
		    !op_exists(op_keep(op_format("%s/%s/" OP_RECORDING_FILE, samples, name))))
			op_die("no session named %s in %s", name, samples);
	}
	if (!selection->paths.count)
		op_die("no recording in %s matches the profile specification", samples);
}

static void find_recordings(struct op_selection *selection)
{
	const struct op_spec *spec = &selection->spec;

	for (size_t i = 0; i < spec->values[OP_TAG_INPUT].count; i++)
		op_push(&selection->paths) = op_recording_at(spec->values[OP_TAG_INPUT].at[i].text);
	if (spec->values[OP_TAG_SESSION].count || spec->values[OP_TAG_SESSION_EXCLUDE].count ||
	    (archive_of(spec) && !selection->paths.count && !op_shared.inputs.count))
		add_from_session(selection);
	if (selection->paths.count)
		return;
	for (size_t i = 0; i < op_shared.inputs.count; i++)
		op_push(&selection->paths) = op_shared.inputs.at[i];
	if (!selection->paths.count)
		op_push(&selection->paths) = op_find_recording();
}

size_t op_select(struct op_selection *selections, size_t room, int count, char **operands)
{
	struct op_spec specs[2] = {};
	size_t filled = op_spec_parse(specs, count, operands);

	if (filled > room)
		op_die_usage("only opreport compares { OLD } { NEW }");
	if (filled == 1)
		op_spec_free(&specs[1]);
	for (size_t i = 0; i < filled; i++) {
		selections[i] = (struct op_selection){
			.spec = specs[i], .verdicts = OP_TALLY(struct verdict_key),
		};
		find_recordings(&selections[i]);
	}
	return filled;
}

static bool open_next(struct op_selection *selection)
{
	if (selection->ended.count < selection->profiles.count) {
		op_times_finish(&selection->times);
		op_push(&selection->ended) = selection->times;
	}
	if (selection->profiles.count == selection->paths.count)
		return false;
	selection->profile = op_open_profile_in(selection->paths.at[selection->profiles.count],
						archive_of(&selection->spec));
	selection->profile->images.filtered = selection->spec.narrows || op_shared.exclude_dependent;
	op_push(&selection->profiles) = selection->profile;
	selection->times =
		(struct op_sample_times){ &selection->profile->recording, &selection->spec.span };
	return true;
}

/* Matching an image against patterns is slow, so the answer is cached. */
static bool takes_image(struct op_selection *selection, const struct op_process *process,
			const struct op_image *image)
{
	struct verdict_key key = { op_process_app(process, true), process->executable, image };
	size_t number = op_tally_find(&selection->verdicts, &key);
	uint64_t *verdict = &op_tally_row(&selection->verdicts, number)->stamp;

	if (*verdict == UNDECIDED) {
		/* A pattern may name the host's copy of the executable, so find that copy first. */
		if (process->executable)
			op_image_load(&selection->profile->images, process->executable);
		*verdict = op_spec_takes_image(&selection->spec, process, image) ? TAKEN :
										   SKIPPED;
	}
	return *verdict == TAKEN;
}

static bool takes(struct op_selection *selection, const struct op_record *record,
		  struct op_frame *leaf)
{
	const struct op_process *process = record->thread->process;

	if (!op_times_take(&selection->times, record->time, record->sample.count))
		return false;
	if (selection->spec.narrows && !op_spec_takes_sample(&selection->spec, record))
		return false;
	op_profile_leaf(selection->profile, record, leaf);
	if (op_shared.exclude_dependent && process->executable &&
	    process->executable != leaf->image)
		return false;
	return !selection->spec.narrows || takes_image(selection, process, leaf->image);
}

static _Noreturn void refuse_empty_selection(const struct op_selection *selection)
{
	bool span_has_samples = false;

	for (size_t i = 0; i < selection->ended.count; i++)
		span_has_samples |= selection->ended.at[i].in_span > 0;
	for (size_t i = 0; i < selection->ended.count && !span_has_samples; i++)
		op_require_span(&selection->ended.at[i]);
	op_die("none of the %llu samples matches the profile specification%s%s",
	       (unsigned long long)selection->skipped,
	       span_has_samples ? " within the span" : "",
	       selection->spec.values[OP_TAG_BARE].count ?
	       "; a bare name is an image, and a recording goes after --input" : "");
}

bool op_next_selected(struct op_selection *selection, struct op_record *record,
		      struct op_frame *leaf)
{
	do {
		while (selection->profile && op_next_sample(selection->profile, record)) {
			if (takes(selection, record, leaf)) {
				selection->taken++;
				leaf->image->shown = true;
				return true;
			}
			selection->skipped++;
		}
	} while (open_next(selection));
	if (selection->skipped && !selection->taken)
		refuse_empty_selection(selection);
	return false;
}

void op_print_headers(FILE *out, const struct op_selection *selection)
{
	for (size_t i = 0; i < selection->profiles.count; i++) {
		const struct op_recording *recording = &selection->profiles.at[i]->recording;

		if (selection->profiles.count > 1) {
			fputs("Recording: ", out);
			op_put_text(out, recording->name);
			fputc('\n', out);
		}
		op_print_header(out, recording);
		/* With a span, its notice has already given these times. */
		if (selection->ended.at[i].has_wall_clock && !selection->spec.span.text)
			fprintf(out, "Time: %s\n", op_times_text(&selection->ended.at[i]));
	}
}

void op_end_selection(struct op_selection *selection, bool headers_shown)
{
	for (size_t i = 0; i < selection->profiles.count; i++) {
		op_print_notices(selection->profiles.at[i], headers_shown);
		op_profile_close(selection->profiles.at[i]);
	}
	free(selection->profiles.at);
	free(selection->paths.at);
	free(selection->ended.at);
	op_tally_free(&selection->verdicts);
	op_spec_free(&selection->spec);
}
