/* SPDX-License-Identifier: GPL-2.0 */
/* The header and warnings that describe a recording. Print them after reading all of it. */
#ifndef OPROFILE_HOST_COMMON_HEADER_H
#define OPROFILE_HOST_COMMON_HEADER_H

#include <stdio.h>

#include "tools/lib/profile/profile.h"

/* Prints OProfile's CPU and event lines, then the back end, substitutions and losses. */
void op_print_header(FILE *out, const struct op_recording *recording);

/*
 * Prints the recording's notices on standard error, except those that are in the header
 * if @header_shown. With --verbose, also lists the files that were used.
 */
void op_print_notices(const struct op_profile *profile, bool header_shown);

#endif /* OPROFILE_HOST_COMMON_HEADER_H */
