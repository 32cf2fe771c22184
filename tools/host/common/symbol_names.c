// SPDX-License-Identifier: GPL-2.0
/* Shortens C++ names for --demangle=smart, and matches names against -i and -e. */
#include "tools/host/common/symbol_names.h"

#include <stdlib.h>

#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/words.h"
#include "tools/host/common/shared_options.h"

static void erase(char *from, const char *to)
{
	memmove(from, to, strlen(to) + 1);
}

/* Returns the position after the '>' that closes the first '<' of @text, or NULL. */
static char *skip_template(char *text)
{
	for (int depth = 0; *text; text++) {
		depth += (*text == '<') - (*text == '>');
		if (*text == '>' && !depth)
			return text + 1;
	}
	return NULL;
}

/* Shortens the C++ library's types in place, to the form that people write in source code. */
static char *simplify(char *name)
{
	static const char *const defaults[] = {
		", std::allocator<", ", std::char_traits<", ", std::less<",
		", std::equal_to<", ", std::hash<", ", std::default_delete<",
	};
	static const char *const shorter[][2] = {
		{ "std::basic_string<char>", "std::string" },
		{ "std::basic_string_view<char>", "std::string_view" },
		{ "std::basic_istream<char>", "std::istream" },
		{ "std::basic_ostream<char>", "std::ostream" },
	};
	static const char *const versions[] = { "__cxx11::", "__ndk1::", "__1::" };
	char *at, *end;

	for (size_t i = 0; i < OP_COUNT(versions); i++) {
		while ((at = strstr(name, versions[i])))
			erase(at, at + strlen(versions[i]));
	}
	for (size_t i = 0; i < OP_COUNT(defaults); i++) {
		while ((at = strstr(name, defaults[i])) && (end = skip_template(at)))
			erase(at, end + (*end == ' '));
	}
	for (size_t i = 0; i < OP_COUNT(shorter); i++) {
		while ((at = strstr(name, shorter[i][0])))
			erase(mempcpy(at, shorter[i][1], strlen(shorter[i][1])),
			      at + strlen(shorter[i][0]));
	}
	while ((at = strstr(name, " >")))
		erase(at, at + 1);
	return name;
}

const char *op_shown_name(struct op_symbol *symbol)
{
	const char *name;

	if (!symbol)
		return OP_NO_SYMBOLS;
	if (op_shared.demangling == OP_DEMANGLE_NONE)
		return symbol->raw_name;
	name = op_symbol_name(symbol);
	if (op_shared.demangling == OP_DEMANGLE_SMART && strstr(name, "std::"))
		return op_keep(simplify(op_format("%s", name)));
	return name;
}

static bool is_listed(const struct op_word_list *list, struct op_symbol *symbol)
{
	const char *name = op_shown_name(symbol);
	char *bare = op_copy(name, strcspn(name, "("));
	bool found = false;

	for (size_t i = 0; i < list->items.count && !found; i++) {
		const char *pattern = list->items.at[i];

		found = op_matches(pattern, name, 0) || op_matches(pattern, bare, 0) ||
			(symbol && !strcmp(pattern, symbol->raw_name));
	}
	free(bare);
	return found;
}

bool op_symbol_is_wanted(struct op_symbol *symbol)
{
	if (op_shared.excluded.items.count && is_listed(&op_shared.excluded, symbol))
		return false;
	return !op_shared.included.items.count || is_listed(&op_shared.included, symbol);
}
