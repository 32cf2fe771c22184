// SPDX-License-Identifier: GPL-2.0
/* Opens a subcommand's input, and closes its input and output. */
#include "tools/host/optrace/profile_io.h"

#include "tools/host/common/base/messages.h"
#include "tools/host/common/header.h"
#include "tools/host/common/input.h"
#include "tools/host/common/output.h"

struct op_profile *open_bundle(const char *advice)
{
	struct op_profile *profile = op_open_profile(op_find_recording());

	if (!profile->bundle)
		op_die("%s holds samples, and is no Intel PT bundle; %s", profile->recording.name,
		       advice);
	return profile;
}

void close_output_and_profile(struct op_profile *profile, FILE *out)
{
	op_close_output(out);
	op_print_notices(profile, false);
	op_profile_close(profile);
}
