// SPDX-License-Identifier: GPL-2.0
/* Derives shorter forms of each name, and chooses one that belongs to that name alone. */
#include "tools/host/common/short_names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tools/host/common/base/string_pool.h"
#include "tools/lib/base/hash.h"

#define ELLIPSIS	"..."
#define ANONYMOUS	"(anonymous namespace)::"
#define NUMBER_WIDTH	4
#define MIN_LIMIT	12

/* A form is a mask of the parts that it keeps. The forms are tried in numerical order. */
enum { KEEPS_PARAMETERS = 1, KEEPS_ARGUMENTS = 2, FORMS = 4 };

struct shortener {
	size_t limit;
	struct op_strings pool;
	struct op_hash owners;		/* from a form to its whole name, or to SHARED */
	struct op_hash results;		/* from a whole name to its chosen form */
	struct op_hash numbers;		/* from a form to the last number that it was given */
};

static const char SHARED[] = "";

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

char *op_simplify_types(char *name)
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

static bool is_word_character(char c)
{
	return isalnum((unsigned char)c) || c == '_';
}

/* Returns the length of the word or character at @text. "operator<" and "->" count as words. */
static size_t token_length(const char *text)
{
	static const char *const operators[] = {
		"()", "<=>", "<<", ">>", "->", "<", ">", " ",
	};
	size_t length = 0;

	while (is_word_character(text[length]))
		length++;
	if (length != strlen("operator") || !op_starts_with(text, "operator"))
		return length ?: op_starts_with(text, "->") ? 2 : 1;
	for (size_t i = 0; i < OP_COUNT(operators); i++) {
		if (op_starts_with(text + length, operators[i]))
			return length + strlen(operators[i]);
	}
	return length;
}

/*
 * Returns the end of the token at @text or, if that is '<' or '(', of all that it
 * encloses. Within parentheses '<' and '>' are ignored, as they may be comparisons.
 */
static const char *skip_part(const char *text)
{
	int angles = 0, parentheses = 0;

	do {
		parentheses += (*text == '(') - (*text == ')');
		if (!parentheses)
			angles += (*text == '<') - (*text == '>');
		text += token_length(text);
	} while (*text && (angles > 0 || parentheses > 0));
	return text;
}

/* Skips what may follow a method's parameters, such as " const". */
static const char *skip_qualifiers(const char *text)
{
	static const char *const qualifiers[] = { " const", " volatile", " &&", " &" };

	for (size_t i = 0; i < OP_COUNT(qualifiers); i++) {
		if (op_starts_with(text, qualifiers[i]))
			text += strlen(qualifiers[i]);
	}
	return text;
}

/* Only a C++ function template has its return type in its name: "int f<char>(char)". */
static const char *skip_return_type(const char *name)
{
	const char *start = name;

	if (*name == '<' || strstr(name, "thunk to "))
		return name;
	for (const char *at = name; *at; at = skip_part(at)) {
		if (op_starts_with(at, "operator") && !is_word_character(at[strlen("operator")]))
			return start;
		if (*at == '(' && at > start && at[-1] == '>')
			return start;
		if (*at == ' ' && skip_qualifiers(at) == at)
			start = at + 1;
	}
	return name;
}

/*
 * Turns Rust's "<path::Type as Trait>::method" into "path::Type::method", in place. A type
 * without a path, such as T or u64, says too little by itself and keeps its trait.
 */
static void drop_trait(char *name)
{
	const char *end;

	if (*name != '<' || !name[1] || !op_starts_with(name + 1 + token_length(name + 1), "::"))
		return;
	end = skip_part(name);
	for (const char *at = name + 1; at < end; at = skip_part(at)) {
		if (op_starts_with(at, " as ") || at == end - 1) {
			erase(name + (at - name), end);
			erase(name, name + 1);
			return;
		}
	}
}

static char *make_form(const char *whole, unsigned int form)
{
	char *name = op_simplify_types(op_format("%s", whole));
	/* At worst, every "<>" becomes "<...>". */
	char *result = op_alloc(strlen(name) + 1, strlen("<" ELLIPSIS ">")), *out = result;
	const char *at = skip_return_type(name), *end;

	if (!(form & KEEPS_ARGUMENTS))
		drop_trait(name);
	for (; *at; at = end) {
		end = skip_part(at);
		if (op_starts_with(at, ANONYMOUS))
			end = at + strlen(ANONYMOUS);
		else if (op_starts_with(at, "[abi:") && strchr(at, ']'))
			end = strchr(at, ']') + 1;
		else if (*at == '<' && out > result && !(form & KEEPS_ARGUMENTS))
			out = stpcpy(out, "<" ELLIPSIS ">");
		else if (*at == '(' && out > result && !(form & KEEPS_PARAMETERS))
			end = skip_qualifiers(end);
		else
			out = mempcpy(out, at, end - at);
	}
	free(name);
	return result;
}

char *op_shortest_name(const char *whole)
{
	return make_form(whole, 0);
}

/* Clips the front of a name, since its end says more. Prefers to cut at the start of a scope. */
static const char *clip(struct shortener *shortener, const char *name, size_t limit)
{
	const char *tail, *scope;

	if (strlen(name) <= limit)
		return name;
	tail = name + strlen(name) - (limit - strlen(ELLIPSIS));
	scope = strstr(tail, "::");
	while (((unsigned char)*tail & 0xc0) == 0x80)
		tail++;
	return op_intern_owned(&shortener->pool, op_format(ELLIPSIS "%s", scope ?: tail));
}

static void claim(struct shortener *shortener, const char *form, const char *whole)
{
	const char *owner = op_hash_get(&shortener->owners, (uintptr_t)form);

	op_hash_put(&shortener->owners, (uintptr_t)form,
		    (void *)(!owner || owner == whole ? whole : SHARED));
}

static void claim_forms(struct shortener *shortener, const struct op_short_name *name,
			const char *forms[FORMS])
{
	const char *whole = op_intern(&shortener->pool, name->whole);

	claim(shortener, whole, whole);
	for (unsigned int form = 0; form < FORMS && name->is_demangled; form++) {
		forms[form] = op_intern_owned(&shortener->pool, make_form(whole, form));
		claim(shortener, forms[form], whole);
	}
	if (name->is_demangled)
		claim(shortener, clip(shortener, forms[0], shortener->limit), whole);
}

static const char *add_number(struct shortener *shortener, const char *form)
{
	const char *stem = clip(shortener, form, shortener->limit - NUMBER_WIDTH), *numbered;
	size_t number = (uintptr_t)op_hash_get(&shortener->numbers, (uintptr_t)stem);

	do
		numbered = op_intern_owned(&shortener->pool, op_format("%s #%zu", stem, ++number));
	while (op_hash_get(&shortener->owners, (uintptr_t)numbered));
	op_hash_put(&shortener->numbers, (uintptr_t)stem, (void *)(uintptr_t)number);
	return numbered;
}

static const char *choose_form(struct shortener *shortener, const char *whole,
			       const char *const forms[FORMS])
{
	for (unsigned int form = 0; form < FORMS; form++) {
		const char *text = form ? forms[form] : clip(shortener, forms[0], shortener->limit);

		if (*text && strlen(text) <= shortener->limit &&
		    op_hash_get(&shortener->owners, (uintptr_t)text) == whole)
			return text;
	}
	return strlen(whole) <= shortener->limit ? whole : add_number(shortener, forms[0]);
}

void op_shorten_names(struct op_short_name *names, size_t count, size_t limit)
{
	struct shortener shortener = { op_max(limit, MIN_LIMIT) };
	const char **forms = op_alloc(count, FORMS * sizeof(*forms));

	for (size_t i = 0; i < count; i++)
		claim_forms(&shortener, &names[i], &forms[i * FORMS]);
	for (size_t i = 0; i < count; i++) {
		const char *whole = op_intern(&shortener.pool, names[i].whole), *result;

		names[i].shortened = names[i].whole;
		if (!names[i].is_demangled)
			continue;
		result = op_hash_get(&shortener.results, (uintptr_t)whole) ?:
			 choose_form(&shortener, whole, &forms[i * FORMS]);
		op_hash_put(&shortener.results, (uintptr_t)whole, (void *)result);
		names[i].shortened = op_keep(op_format("%s", result));
	}
	free(forms);
	op_hash_clear(&shortener.owners, NULL);
	op_hash_clear(&shortener.results, NULL);
	op_hash_clear(&shortener.numbers, NULL);
	op_strings_free(&shortener.pool);
}
