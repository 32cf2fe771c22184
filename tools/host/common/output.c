// SPDX-License-Identifier: GPL-2.0
/* Opens and closes a command's output, without overwriting its input. */
#include "tools/host/common/output.h"

#include <errno.h>
#include <string.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/input.h"

FILE *op_open_output(const char *path)
{
	FILE *out;

	if (!path || !strcmp(path, "-"))
		return stdout;
	if (op_is_input(path))
		op_die("%s is the input, and writing to it would destroy it; name another file",
		       path);
	out = fopen(path, "we");
	if (!out)
		op_die("cannot write %s: %s", path, strerror(errno));
	return out;
}

void op_close_output(FILE *out)
{
	bool failed = ferror(out);

	if (fclose(out) || failed)
		op_die("cannot write the output: %s", strerror(errno));
}
