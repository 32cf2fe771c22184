/* SPDX-License-Identifier: GPL-2.0 */
/* The GNU build id, which tells one build of a binary from another. */
#ifndef OPROFILE_LIB_PERFDATA_BUILD_ID_H
#define OPROFILE_LIB_PERFDATA_BUILD_ID_H

#include "driver/uapi/abi.h"
#include "tools/lib/base/util.h"

/*
 * The bytes are padded with zeros and compared whole, because old recordings pad their
 * ids and do not give the size.
 */
struct op_build_id {
	uint8_t bytes[OP_BUILD_ID_MAX];
	uint8_t size;		/* 0 if there is no id */
};

struct op_build_id_text {
	char hex[2 * OP_BUILD_ID_MAX + 1];
};

/* Truncates the id to OP_BUILD_ID_MAX bytes. An id of only zeros counts as no id. */
struct op_build_id op_build_id(const void *bytes, size_t size);
bool op_build_id_equal(const struct op_build_id *a, const struct op_build_id *b);
/*
 * Whether the file was replaced before the recorder could read its id
 * (OP_BUILD_ID_REPLACED).
 */
bool op_build_id_is_lost(const struct op_build_id *id);
struct op_build_id_text op_build_id_text(const struct op_build_id *id);
struct op_build_id op_running_kernel_build_id(void);

#endif /* OPROFILE_LIB_PERFDATA_BUILD_ID_H */
