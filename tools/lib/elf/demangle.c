// SPDX-License-Identifier: GPL-2.0
/* Demangles names with libiberty, within a limit on their length. */
#include "tools/lib/elf/demangle.h"

#include <libiberty/demangle.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "tools/lib/base/util.h"

/* A mangled name can refer to its own parts, so every few bytes can double the result. */
#define MAX_LENGTH	(256UL << 10)

struct plain_name {
	OP_VEC(char) text;
	jmp_buf too_long;
};

typedef int demangler(const char *mangled, int options, demangle_callbackref put, void *context);

/*
 * Appends a piece of the result. libiberty offers no way to stop early, hence the
 * longjmp(). That leaks nothing, because its callback functions allocate only on the
 * stack.
 */
static void put(const char *piece, size_t length, void *context)
{
	struct plain_name *plain = context;

	if (length > MAX_LENGTH - plain->text.count)
		longjmp(plain->too_long, 1);
	while (length--)
		op_push(&plain->text) = *piece++;
}

static bool try_demangler(demangler *demangle, const char *mangled, struct plain_name *plain)
{
	plain->text.count = 0;
	if (setjmp(plain->too_long))
		return false;
	return demangle(mangled, DMGL_PARAMS | DMGL_ANSI, put, plain) && plain->text.count;
}

char *op_demangle(const char *name)
{
	const char *suffix = strchrnul(name, '@');	/* "@plt", or a version */
	struct plain_name plain = {};
	char *mangled, *whole = NULL;

	if (!op_starts_with(name, "_Z") && !op_starts_with(name, "_R"))
		return NULL;
	mangled = op_copy(name, suffix - name);
	/* Try Rust first: names in its legacy mangling are valid C++ names too. */
	if (try_demangler(rust_demangle_callback, mangled, &plain) ||
	    try_demangler(cplus_demangle_v3_callback, mangled, &plain))
		whole = op_format("%.*s%s", (int)plain.text.count, plain.text.at, suffix);
	free(plain.text.at);
	free(mangled);
	return whole;
}
