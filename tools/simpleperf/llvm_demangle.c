// SPDX-License-Identifier: GPL-2.0
/* Adjusts libiberty's demangling to match the LLVM demangler of NDK r17. */
#include "tools/simpleperf/llvm_demangle.h"

#include <stdlib.h>
#include <string.h>

#include "tools/lib/base/util.h"
#include "tools/lib/elf/demangle.h"

/* "&" in Rust's legacy mangling. It marks a name as Rust's, although it looks like C++. */
#define RUST_REFERENCE		"$RF$"
/* std::allocator: a template that is not numbered among a name's substitutions. */
#define UNNUMBERED_TEMPLATE	"Sa"

/* The length from @text to the end of the template argument that it is in. */
static size_t rest_of_argument(const char *text)
{
	size_t length = 0;

	for (size_t depth = 0; text[length] && (depth || !strchr(",>)", text[length])); length++)
		depth += !!strchr("<(", text[length]) - !!strchr(">)", text[length]);
	return length;
}

/* r17's demangler wrote the template argument &x as &(x). Takes ownership of @name. */
static char *spell_as_llvm(char *name)
{
	for (size_t i = 2; i < strlen(name); i++) {
		char *plain = name, *operand = name + i + 1;
		int length;

		if (name[i] != '&' || *operand == '(' ||
		    (name[i - 1] != '<' && strncmp(name + i - 2, ", ", 2)))
			continue;
		length = (int)rest_of_argument(operand);
		name = op_format("%.*s(%.*s)%s", (int)i + 1, plain, length, operand,
				 operand + length);
		free(plain);
	}
	return name;
}

/* The length of the T_ or Tn_ at @at, if that parameter is itself a template; otherwise 0. */
static size_t template_parameter_at(const char *at, const char *plain)
{
	size_t length;

	/* ST_ is a substitution, and in cvT_I the arguments are the conversion operator's. */
	if (*at != 'T' || at[-1] == 'S' || op_starts_with(at - 2, "cv"))
		return 0;
	length = 2 + strspn(at + 1, "0123456789");
	if (!op_starts_with(at + length - 1, "_I"))
		return 0;
	/* If the same text appears in the demangled name, it is only part of an identifier. */
	return memmem(plain, strlen(plain), at, length + 1) ? 0 : length;
}

/*
 * Whether r17 left this name mangled. Its demangler did not number a parameter that is
 * itself a template among the substitutions, so it failed on a name that then referred
 * past the last one. To reproduce that, replace each such parameter with an unnumbered
 * template, and see whether the name still demangles.
 */
static bool llvm_gave_up(const char *mangled, const char *plain)
{
	char *renumbered = op_alloc(strlen(mangled) + 1, 1), *end = stpcpy(renumbered, "_Z");
	char *result;
	bool gave_up;

	for (const char *at = mangled + strlen("_Z"); *at;) {
		size_t length = template_parameter_at(at, plain);

		if (length)
			end = stpcpy(end, UNNUMBERED_TEMPLATE);
		else
			*end++ = *at;
		at += length ?: 1;
	}
	result = op_demangle(renumbered);
	gave_up = !result;
	free(result);
	free(renumbered);
	return gave_up;
}

char *demangle_as_llvm(const char *mangled)
{
	char *plain = op_demangle(mangled);

	if (!plain || !op_starts_with(mangled, "_Z") || strstr(mangled, RUST_REFERENCE))
		return plain;
	if (!strstr(mangled, "_I") || !llvm_gave_up(mangled, plain))
		return spell_as_llvm(plain);
	free(plain);
	return NULL;
}
