/* SPDX-License-Identifier: GPL-2.0 */
/* Shortens demangled C++ and Rust names for a person to read, keeping different names apart. */
#ifndef OPROFILE_HOST_COMMON_SHORT_NAMES_H
#define OPROFILE_HOST_COMMON_SHORT_NAMES_H

#include <stdbool.h>
#include <stddef.h>

/* A limit for output that has no width of its own. */
#define OP_SHORT_NAME_LIMIT	80

struct op_short_name {
	const char *whole;
	bool is_demangled;		/* any other name is left as it is */
	const char *shortened;		/* the result; valid as long as @whole is */
};

/*
 * Gives each name its shortest form that no other of @names could be taken for. That
 * form lacks the return type, and if possible the parameters and template arguments.
 * Names that would need more than @limit bytes to differ are numbered, as in "f<...> #2".
 */
void op_shorten_names(struct op_short_name *names, size_t count, size_t limit);

/* Returns the form of @whole that is tried first. The caller frees it. */
char *op_shortest_name(const char *whole);
/* Rewrites the C++ library's types in @name, in place, as people write them. Returns @name. */
char *op_simplify_types(char *name);

#endif /* OPROFILE_HOST_COMMON_SHORT_NAMES_H */
