// SPDX-License-Identifier: GPL-2.0
/* The functions of simpleperf_report.h: a handle's settings, its logging, and opening files. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "tools/simpleperf/features.h"
#include "tools/simpleperf/samples.h"

enum severity { VERBOSE, DEBUG, INFO, WARNING, ERROR, FATAL };

static const char *const severity_names[] = {
	"verbose", "debug", "info", "warning", "error", "fatal",
};

struct ReportLib {
	enum severity severity;
	struct op_strings strings;
	const char *record_file;
	struct op_paths paths;
	FILE *kallsyms;			/* a temporary copy, named by paths.kallsyms; or NULL */

	const char *input;		/* the recording's final path; NULL until it is read */
	FILE *spool;			/* a copy of a pipe, since we may need two passes */
	struct samples samples;
	struct features *features;		/* NULL until it is needed */
	const char *features_error;	/* or NULL */

	const char *error;		/* of the last failure, or NULL */
	size_t notices_logged;
	char build_id[sizeof("0x") + 2UL * OP_BUILD_ID_MAX];
	struct section section;
	struct FeatureSection feature;
};

static void log_line(const struct ReportLib *lib, enum severity severity, const char *text)
{
	if (severity < lib->severity)
		return;
	fprintf(stderr, "libsimpleperf_report: %s: ", severity_names[severity]);
	/* Escape the text: names from a recording could hold terminal control sequences. */
	for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
		if (*c >= ' ' && *c <= '~')
			fputc(*c, stderr);
		else
			fprintf(stderr, "\\x%02x", *c);
	}
	fputc('\n', stderr);
}

/* Sets and logs the handle's error, and frees @text. Returns 0, for a setter to pass on. */
static int fail(struct ReportLib *lib, char *text)
{
	const char *previous = lib->error;

	lib->error = op_intern_owned(&lib->strings, text);
	if (lib->error != previous)
		log_line(lib, ERROR, lib->error);
	return 0;
}

static void log_new_notices(struct ReportLib *lib)
{
	const struct op_recording *recording = &lib->samples.profile->recording;

	while (lib->notices_logged < recording->notices.count)
		log_line(lib, WARNING, recording->notices.at[lib->notices_logged++].text);
}

struct ReportLib *CreateReportLib(void)
{
	struct ReportLib *lib = op_alloc(1, sizeof(*lib));

	lib->severity = INFO;
	lib->record_file = OP_RECORDING_FILE;
	return lib;
}

void DestroyReportLib(struct ReportLib *lib)
{
	if (!lib)
		return;
	samples_free(&lib->samples);
	if (lib->features)
		features_free(lib->features);
	if (lib->spool)
		fclose(lib->spool);
	if (lib->kallsyms)
		fclose(lib->kallsyms);
	free(lib->features);
	free(lib->section.bytes.at);
	op_strings_free(&lib->strings);
	free(lib);
}

int SetLogSeverity(struct ReportLib *lib, const char *level)
{
	for (enum severity severity = VERBOSE; level && severity <= FATAL; severity++) {
		if (!strcmp(level, severity_names[severity])) {
			lib->severity = severity;
			return 1;
		}
	}
	return fail(lib, op_format("the log severity is verbose, debug, info, warning, error or fatal, not '%s'",
				   level ?: ""));
}

/* Sets a search path. If reading has begun, it applies to the images not yet loaded. */
static int set_path(struct ReportLib *lib, const char **field, const char *path)
{
	*field = *path ? op_intern(&lib->strings, path) : NULL;
	if (lib->samples.profile) {
		struct op_search *search = &lib->samples.profile->images.search;

		op_search_free(search);
		*search = (struct op_search){};
		op_search_init(search, &lib->paths);
	}
	return 1;
}

int SetSymfs(struct ReportLib *lib, const char *folder)
{
	struct stat status;

	if (folder && *folder && (stat(folder, &status) || !S_ISDIR(status.st_mode)))
		return fail(lib, op_format("the symfs %s is not a folder", folder));
	return set_path(lib, &lib->paths.root, folder ?: "");
}

/*
 * Copies @path to a temporary file, which exists as long as *@copy is open. Returns
 * the copy's path, or NULL after a failure.
 */
static const char *copy_file(struct ReportLib *lib, const char *path, FILE **copy)
{
	FILE *from = strcmp(path, "-") ? fopen(path, "re") : stdin;
	FILE *to = from ? tmpfile() : NULL, *unused = to;
	char block[BUFSIZ];
	bool good = to;

	while (good && !feof(from)) {
		size_t size = fread(block, 1, sizeof(block), from);

		good = !ferror(from) && fwrite(block, 1, size, to) == size;
	}
	good = good && !fflush(to);
	if (good) {
		unused = *copy;
		*copy = to;
	} else {
		fail(lib, op_format("cannot %s %s: %s", from ? "make a temporary copy of" : "read",
				    path, strerror(errno)));
	}
	if (unused)
		fclose(unused);
	if (from && from != stdin)
		fclose(from);
	return good ? op_intern_owned(&lib->strings, op_format("/proc/self/fd/%d", fileno(to))) :
		      NULL;
}

/* The file is copied, because callers may delete it as soon as this returns. */
int SetKallsymsFile(struct ReportLib *lib, const char *path)
{
	const char *copy = copy_file(lib, path ?: "", &lib->kallsyms);

	return copy && set_path(lib, &lib->paths.kallsyms, copy);
}

int SetRecordFile(struct ReportLib *lib, const char *path)
{
	if (lib->input)
		log_line(lib, WARNING, "the recording cannot be changed once it has been read");
	else
		lib->record_file = op_intern(&lib->strings, path ?: "");
	return 1;
}

void ShowIpForUnknownSymbol(struct ReportLib *lib)
{
	lib->samples.frames.show_unknown_ip = true;
}

void ShowArtFrames(struct ReportLib *lib, bool show)
{
	lib->samples.frames.show_art = show;
}

/* Decides, once, which file is read. A session directory stands for its current recording. */
static bool choose_input(struct ReportLib *lib)
{
	const char *path = lib->record_file, *in_session;
	struct stat status = {};

	if (lib->input)
		return true;
	if (strcmp(path, "-") && stat(path, &status))
		return fail(lib, op_format("cannot read %s: %s", path, strerror(errno)));
	if (!strcmp(path, "-") || S_ISFIFO(status.st_mode)) {
		lib->input = copy_file(lib, path, &lib->spool);
		return lib->input;
	}
	in_session = op_intern_owned(&lib->strings,
				     op_format("%s/samples/current/" OP_RECORDING_FILE, path));
	if (!stat(in_session, &status))
		path = in_session;
	if (!strcmp(op_basename(path), OP_RECORDING_FILE))
		lib->paths.recording_dir = op_intern_owned(&lib->strings, op_dirname(path));
	lib->input = path;
	return true;
}

const struct Sample *GetNextSample(struct ReportLib *lib)
{
	struct samples *samples = &lib->samples;
	struct op_error error;
	int result;

	if (!choose_input(lib))
		return NULL;
	if (!samples->profile && !samples_open(samples, lib->input, &lib->paths, &error)) {
		fail(lib, op_format("%s", error.text));
		return NULL;
	}
	result = samples_next(samples);
	log_new_notices(lib);
	if (result < 0)
		fail(lib, op_format("%s", samples->profile->error.text));
	else
		lib->error = NULL;
	return result > 0 ? &samples->sample : NULL;
}

const struct Event *GetEventOfCurrentSample(struct ReportLib *lib)
{
	return lib->samples.has_current ? &lib->samples.event : NULL;
}

const struct SymbolEntry *GetSymbolOfCurrentSample(struct ReportLib *lib)
{
	return lib->samples.has_current ? &lib->samples.frames.entries.at[0].symbol : NULL;
}

const struct CallChain *GetCallChainOfCurrentSample(struct ReportLib *lib)
{
	return lib->samples.has_current ? &lib->samples.callers : NULL;
}

static struct features *get_features(struct ReportLib *lib)
{
	struct op_error error;

	if (!choose_input(lib))
		return NULL;
	if (!lib->features) {
		lib->features = op_alloc(1, sizeof(*lib->features));
		if (!features_read(lib->features, lib->input, &error))
			lib->features_error = op_intern(&lib->strings, error.text);
	}
	if (lib->features_error)
		fail(lib, op_format("%s", lib->features_error));
	else
		lib->error = NULL;
	return lib->features;
}

const char *GetBuildIdForPath(struct ReportLib *lib, const char *path)
{
	/*
	 * A file that was replaced during the run has several build ids, so prefer the
	 * one that the current sample ran.
	 */
	const struct op_build_id *id = path && lib->samples.has_current ?
				       frames_build_id(&lib->samples.frames, path) : NULL;
	struct op_build_id padded;

	if (!id && path && get_features(lib))
		id = features_build_id(lib->features, path);
	if (!id || op_build_id_is_lost(id))
		return "";
	padded = *id;
	padded.size = OP_BUILD_ID_MAX;
	snprintf(lib->build_id, sizeof(lib->build_id), "0x%s", op_build_id_text(&padded).hex);
	return lib->build_id;
}

const struct FeatureSection *GetFeatureSection(struct ReportLib *lib, const char *name)
{
	const struct op_profile *profile = lib->samples.profile;
	struct section *section = &lib->section;

	section->bytes.count = 0;
	if (!name)
		return NULL;
	if (!strcmp(name, "oprofile_error")) {
		if (lib->error)
			section_put_string(section, lib->error);
	} else if (!strcmp(name, "oprofile_notices")) {
		for (size_t i = 0; profile && i < profile->recording.notices.count; i++)
			section_put_string(section, profile->recording.notices.at[i].text);
	} else if (get_features(lib)) {
		features_put_section(lib->features, name, section);
	}
	lib->feature = (struct FeatureSection){ section->bytes.at, section->bytes.count };
	return section->bytes.count ? &lib->feature : NULL;
}
