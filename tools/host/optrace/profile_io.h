/* SPDX-License-Identifier: GPL-2.0 */
/* The first and last steps of a subcommand that reads a recording or a bundle. */
#ifndef OPROFILE_HOST_OPTRACE_PROFILE_IO_H
#define OPROFILE_HOST_OPTRACE_PROFILE_IO_H

#include <stdio.h>

#include "tools/lib/profile/profile.h"

/* Opens the input. If it is not an Intel PT bundle, exits with an error that ends in @advice. */
struct op_profile *open_bundle(const char *advice);
/* Closes the output, shows the notices, and closes the profile. */
void close_output_and_profile(struct op_profile *profile, FILE *out);

#endif /* OPROFILE_HOST_OPTRACE_PROFILE_IO_H */
