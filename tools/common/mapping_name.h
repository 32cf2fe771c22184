/* SPDX-License-Identifier: GPL-2.0 */
/* Tells from a mapping's name what is behind it. */
#ifndef OPROFILE_COMMON_MAPPING_NAME_H
#define OPROFILE_COMMON_MAPPING_NAME_H

#include <stdbool.h>
#include <string.h>

static inline bool is_anonymous_mapping(const char *name)
{
	static const char *const prefixes[] = {
		"//anon", "[anon", "[heap]", "[stack", "/dev/zero", "/anon_hugepage", "/SYSV",
	};

	for (size_t i = 0; i < sizeof(prefixes) / sizeof(*prefixes); i++) {
		if (!strncmp(name, prefixes[i], strlen(prefixes[i])))
			return true;
	}
	return !name[0];
}

#endif /* OPROFILE_COMMON_MAPPING_NAME_H */
