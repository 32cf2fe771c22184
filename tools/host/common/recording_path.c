// SPDX-License-Identifier: GPL-2.0
/* Looks for a recording in the directories that users name for one. */
#include "tools/host/common/recording_path.h"

#include <unistd.h>

#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/session.h"
#include "tools/lib/pt/bundle.h"

static const char *inside(const char *directory, const char *tail)
{
	const char *path = op_keep(op_format("%s%s", directory, tail));

	return *directory && strcmp(directory, "-") && !access(path, F_OK) ? path : NULL;
}

const char *op_recording_at(const char *path)
{
	const char *in_session = inside(path, OP_CURRENT_RECORDING);

	/* A bundle, and what perf record --threads writes, are directories themselves. */
	if (in_session || inside(path, "/" OP_PT_DESCRIPTION) || op_is_perf_data(path))
		return in_session ?: path;
	return inside(path, "/" OP_RECORDING_FILE) ?:
	       inside(path, "/current/" OP_RECORDING_FILE) ?: path;
}

bool op_is_recording(const char *path)
{
	return op_recording_at(path) != path || inside(path, "/" OP_PT_DESCRIPTION) ||
	       op_is_perf_data(path);
}
