// SPDX-License-Identifier: GPL-2.0
/* Demangles names as --demangle asks, and matches them against -i and -e. */
#include "tools/host/common/symbol_names.h"

#include <stdlib.h>

#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/words.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/common/short_names.h"

const char *op_shown_name(struct op_symbol *symbol)
{
	const char *name;

	if (!symbol)
		return OP_NO_SYMBOLS;
	if (op_shared.demangling == OP_DEMANGLE_NONE)
		return symbol->raw_name;
	name = op_symbol_name(symbol);
	if (op_shared.demangling == OP_DEMANGLE_SMART && strstr(name, "std::"))
		return op_keep(op_simplify_types(op_format("%s", name)));
	return name;
}

static bool is_listed(const struct op_word_list *list, struct op_symbol *symbol)
{
	const char *name = op_shown_name(symbol);
	char *bare = op_copy(name, strcspn(name, "("));
	char *shortest = op_shortest_name(name);
	bool found = false;

	for (size_t i = 0; i < list->items.count && !found; i++) {
		const char *pattern = list->items.at[i];

		found = op_matches(pattern, name, 0) || op_matches(pattern, bare, 0) ||
			!strcmp(pattern, shortest) || (symbol && !strcmp(pattern, symbol->raw_name)) ||
			(symbol && symbol->nameless && op_matches(pattern, OP_NO_SYMBOLS, 0));
	}
	free(shortest);
	free(bare);
	return found;
}

bool op_symbol_is_excluded(struct op_symbol *symbol)
{
	return op_shared.excluded.items.count && is_listed(&op_shared.excluded, symbol);
}

bool op_symbol_is_wanted(struct op_symbol *symbol)
{
	if (op_symbol_is_excluded(symbol))
		return false;
	return !op_shared.included.items.count || is_listed(&op_shared.included, symbol);
}
