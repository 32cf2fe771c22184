// SPDX-License-Identifier: GPL-2.0
#include "tools/simpleperf/llvm_demangle.h"

#include <stdlib.h>
#include <string.h>

#include "tools/lib/base/util.h"
#include "tools/lib/symbols/demangle.h"

/* How Rust's older mangling, which looks like C++'s, writes "&". */
#define RUST_REFERENCE		"$RF$"
/* std::allocator, a template that takes no number among a name's substitutions. */
#define UNNUMBERED_TEMPLATE	"Sa"

/* The length of the template argument that @text is in, from there on. */
static size_t rest_of_argument(const char *text)
{
	size_t length = 0;

	for (size_t depth = 0; text[length] && (depth || !strchr(",>)", text[length])); length++)
		depth += !!strchr("<(", text[length]) - !!strchr(">)", text[length]);
	return length;
}

/* LLVM's demangler of the time wrote a template argument &x as &(x). Takes over @name. */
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

/* The length of the T_ or Tn_ at @at, if it is a parameter that takes arguments itself; or 0. */
static size_t template_parameter_at(const char *at, const char *plain)
{
	size_t length;

	/* ST_ is a substitution, and in cvT_I the arguments are the conversion operator's. */
	if (*at != 'T' || at[-1] == 'S' || op_starts_with(at - 2, "cv"))
		return 0;
	length = 2 + strspn(at + 1, "0123456789");
	if (!op_starts_with(at + length - 1, "_I"))
		return 0;
	/* What is still there after demangling is part of an identifier. */
	return memmem(plain, strlen(plain), at, length + 1) ? 0 : length;
}

/*
 * LLVM's demangler gave a parameter that is itself a template no number among the
 * substitutions, and so gave up on a name that then refers past the last one.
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
