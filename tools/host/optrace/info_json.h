/* SPDX-License-Identifier: GPL-2.0 */
/* The JSON form of optrace dump info. */
#ifndef OPROFILE_HOST_OPTRACE_INFO_JSON_H
#define OPROFILE_HOST_OPTRACE_INFO_JSON_H

#include "tools/common/json.h"
#include "tools/host/optrace/info.h"

void print_info_json(struct json *json, const struct info *info, const struct thread_info *thread);

#endif /* OPROFILE_HOST_OPTRACE_INFO_JSON_H */
