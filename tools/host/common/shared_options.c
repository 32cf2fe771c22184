// SPDX-License-Identifier: GPL-2.0
/* Stores and checks the shared options. */
#include "tools/host/common/shared_options.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/recording_path.h"

struct op_shared_options op_shared;

void op_add_input(const char *path)
{
	op_push(&op_shared.inputs) = op_recording_at(path);
}

static void check_path(const char *option, const char *path, bool is_dir)
{
	struct stat status;

	if (!path)
		return;
	if (stat(path, &status) || access(path, R_OK))
		op_die("--%s: cannot read %s: %s", option, path, strerror(errno));
	if (is_dir ? !S_ISDIR(status.st_mode) : !S_ISREG(status.st_mode))
		op_die("--%s: %s is not a %s", option, path, is_dir ? "directory" : "regular file");
}

void op_check_shared_options(void)
{
	const struct op_paths *paths = &op_shared.profile.paths;
	char *list = op_format("%s", paths->image_path ?: ""), *rest = list, *dir;

	if (op_shared.session_dir && op_shared.inputs.count)
		op_die_usage("give --session-dir or --input, not both");
	check_path("root", paths->root, true);
	check_path("kallsyms", paths->kallsyms, false);
	check_path("vmlinux", paths->vmlinux, false);
	while ((dir = strsep(&rest, ",")))
		check_path("image-path", *dir ? dir : NULL, true);
	free(list);
}
