// SPDX-License-Identifier: GPL-2.0
/* Finds, opens and reads the recordings that a command is given. */
#include "tools/host/common/input.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/recording_path.h"
#include "tools/host/common/session.h"
#include "tools/host/common/shared_options.h"
#include "tools/lib/base/file.h"

#define PROGRESS_INTERVAL	4096

static OP_VEC(struct stat) files_read;

bool op_exists(const char *path)
{
	return !access(path, F_OK) || errno == EACCES;
}

static const char *default_recording(void)
{
	if (op_exists(OP_OPERF_SESSION OP_CURRENT_RECORDING))
		return OP_OPERF_SESSION OP_CURRENT_RECORDING;
	if (op_exists(OP_OPCONTROL_SESSION OP_CURRENT_RECORDING))
		return OP_OPCONTROL_SESSION OP_CURRENT_RECORDING;
	return NULL;
}

bool op_operand_is_recording(const char *word)
{
	const char *found = op_recording_at(word), *usual = default_recording();

	if (op_shared.session_dir || op_shared.inputs.count || !op_is_recording(word))
		return false;
	/* A directory may be named after the program, and then the word still means the image. */
	return op_is_perf_data(word) || strchr(word, '/') || !usual || op_is_same_file(found, usual);
}

const char *op_find_recording(void)
{
	const char *path;

	if (op_shared.inputs.count > 1)
		op_die_usage("only one --input can be read; join streams with cat");
	if (op_shared.inputs.count)
		return op_shared.inputs.at[0];
	if (op_shared.session_dir && op_is_recording(op_shared.session_dir))
		return op_recording_at(op_shared.session_dir);
	if (op_shared.session_dir) {
		path = op_keep(op_format("%s" OP_CURRENT_RECORDING, op_shared.session_dir));
		if (!op_exists(path))
			op_die("no recording in the session: %s does not exist; make one with operf or opcontrol",
			       path);
		return path;
	}
	path = default_recording();
	if (path)
		return path;
	op_die("no recording in ./%s or %s; name one with --session-dir or --input",
	       OP_OPERF_SESSION, OP_OPCONTROL_SESSION);
}

struct op_profile *op_open_profile(const char *path)
{
	return op_open_profile_in(path, NULL);
}

static void remember_input(const char *path)
{
	struct stat status;

	if (!(strcmp(path, "-") ? stat(path, &status) : fstat(STDIN_FILENO, &status)) &&
	    S_ISREG(status.st_mode))
		op_push(&files_read) = status;
}

struct op_profile *op_open_profile_in(const char *path, const char *root)
{
	struct op_profile_options options = op_shared.profile;
	struct op_profile *profile;
	struct op_error error;

	options.paths.root = root ?: options.paths.root;
	if (!strcmp(op_basename(path), OP_RECORDING_FILE))
		options.paths.recording_dir = op_keep(op_dirname(path));
	profile = op_profile_open(path, &options, &error);
	if (!profile)
		op_die("%s", error.text);
	remember_input(profile->bundle ? profile->recording.name : path);
	return profile;
}

bool op_next_sample(struct op_profile *profile, struct op_record *record)
{
	static uint64_t samples;
	int result = op_profile_next_sample(profile, record);

	if (result < 0)
		op_die("%s", profile->error.text);
	if (!result)
		op_clear_progress();
	else if (++samples % PROGRESS_INTERVAL == 0)
		op_show_progress(samples, profile->reader ? op_reader_progress(profile->reader) : -1);
	return result;
}

bool op_is_input(const char *path)
{
	struct stat status;

	if (stat(path, &status))
		return false;
	for (size_t i = 0; i < files_read.count; i++) {
		if (files_read.at[i].st_dev == status.st_dev &&
		    files_read.at[i].st_ino == status.st_ino)
			return true;
	}
	return false;
}
