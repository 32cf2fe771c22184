/* SPDX-License-Identifier: GPL-2.0 */
/* What every report says about its recording. Call these once it has been read. */
#ifndef OPROFILE_HOST_COMMON_HEADER_H
#define OPROFILE_HOST_COMMON_HEADER_H

#include <stdio.h>

#include "tools/lib/profile/profile.h"

/* OProfile's header, then the back end, substitutions and losses. */
void op_print_header(FILE *out, const struct op_recording *recording);

/*
 * Puts on standard error every notice that no header has shown and, with
 * --verbose, the files that were used.
 */
void op_print_notices(const struct op_profile *profile, bool header_shown);

#endif /* OPROFILE_HOST_COMMON_HEADER_H */
