/* SPDX-License-Identifier: GPL-2.0 */
/* The text form of optrace dump info. */
#ifndef OPROFILE_HOST_OPTRACE_INFO_TEXT_H
#define OPROFILE_HOST_OPTRACE_INFO_TEXT_H

#include <stdio.h>

#include "tools/host/optrace/info.h"

void print_info_text(FILE *out, const struct info *info, const struct thread_info *thread);

#endif /* OPROFILE_HOST_OPTRACE_INFO_TEXT_H */
