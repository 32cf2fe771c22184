/* SPDX-License-Identifier: GPL-2.0 */
/* Shared by the files that call libipt. build.mk leaves those out if libipt is missing. */
#ifndef OPROFILE_LIB_PT_LIBIPT_H
#define OPROFILE_LIB_PT_LIBIPT_H

#include <intel-pt.h>

#include "tools/lib/pt/bundle.h"

/* libipt's configuration for @size bytes of @trace. */
struct pt_config op_pt_config(const struct op_pt_bundle *bundle, const struct op_pt_trace *trace,
			      size_t offset, size_t size);

#endif /* OPROFILE_LIB_PT_LIBIPT_H */
