// SPDX-License-Identifier: GPL-2.0
/* The tables of shared options, and the parser that joins them to a command's own. */
#include "tools/host/common/options.h"

#include <errno.h>
#include <fnmatch.h>
#include <getopt.h>
#include <stdlib.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/words.h"
#include "tools/host/common/output.h"
#include "tools/host/common/shared_options.h"

#define FIRST_LONG_ONLY	256
#define HELP_COLUMN	28

static bool wants_help, wants_version;

static const struct op_option shared_options[] = {
	{ "session-dir", 0, "DIR", "read the session in DIR", .text = &op_shared.session_dir },
	{ "input", 0, "FILE", "read FILE; - is standard input", .parse = op_add_input },
	{ "root", 'R', "DIR", "find binaries in this copy of the target's root",
	  .text = &op_shared.profile.paths.root },
	{ "image-path", 'p', "DIR,...", "also find binaries and modules below these",
	  .text = &op_shared.profile.paths.image_path },
	{ "kallsyms", 0, "FILE", "the target's /proc/kallsyms",
	  .text = &op_shared.profile.paths.kallsyms },
	{ "vmlinux", 0, "FILE", "the target's kernel, with symbols",
	  .text = &op_shared.profile.paths.vmlinux },
	{ "verbose", 'V', NULL, "say which files were used", .flag = &op_shared.verbose },
	{ "help", '?', NULL, "show this help", .flag = &wants_help },
	{ "version", 'v', NULL, "show the version", .flag = &wants_version },
	{}
};

static void parse_time(const char *text)
{
	op_shared.span = op_parse_span(text);
}

static const struct op_option time_options[] = {
	{ "time", 0, "START,END", "only this span: seconds, or times as 14:02:07.5",
	  .parse = parse_time },
	{}
};

static void add_included(const char *list)
{
	op_add_words(&op_shared.included, list);
}

static void add_excluded(const char *list)
{
	op_add_words(&op_shared.excluded, list);
}

static void parse_threshold(const char *text)
{
	op_shared.threshold = op_parse_percent("threshold", text);
}

static void parse_merge(const char *list)
{
	static const unsigned int axes[] = {
		OP_AXIS_CPU, OP_AXIS_LIB, OP_AXIS_TID, OP_AXIS_TID | OP_AXIS_TGID,
		OP_AXIS_UNIT_MASK, ~0U,
	};
	struct op_word_list words = {};

	op_add_words(&words, list);
	for (size_t i = 0; i < words.items.count; i++)
		op_shared.merged |= axes[op_choose("merge", words.items.at[i],
						   "cpu, lib, tid, tgid, unitmask, all")];
	free(words.items.at);
}

static void parse_demangle(const char *style)
{
	op_shared.demangling = OP_DEMANGLE_SHORT +
			       op_choose("demangle", style, "short, normal, none, smart");
}

static const struct op_option filter_options[] = {
	{ "include-symbols", 'i', "LIST", "show only these symbols", .parse = add_included },
	{ "exclude-symbols", 'e', "LIST", "leave out these symbols", .parse = add_excluded },
	{ "threshold", 't', "PERCENT", "leave out what is smaller", .parse = parse_threshold },
	{ "merge", 'm', "LIST", "join cpu, lib, tid, tgid, unitmask or all", .parse = parse_merge },
	{ "exclude-dependent", 'x', NULL, "leave out an application's libraries and kernel",
	  .flag = &op_shared.exclude_dependent },
	{ "demangle", 'D', "STYLE", "none, normal, smart or short", .parse = parse_demangle },
	{}
};

struct parser {
	OP_VEC(struct op_option) options;
	OP_VEC(struct option) longs;
	OP_VEC(char) letters;
};

static bool is_taken(const struct parser *parser, const struct op_option *option)
{
	for (size_t i = 0; i < parser->options.count; i++) {
		if (!strcmp(parser->options.at[i].name, option->name))
			return true;
	}
	return false;
}

/* OProfile's --verbose took a list of topics, so ours accepts an argument and ignores it. */
static int argument_rule(const struct op_option *option)
{
	if (option->flag == &op_shared.verbose || option->argument_is_optional)
		return optional_argument;
	return option->argument ? required_argument : no_argument;
}

static bool lists_verbose_topics(const char *word)
{
	return word && !fnmatch("+(@(all|bfd|debug|level1|sfile|stats)?(,))", word, FNM_EXTMATCH);
}

/*
 * Adds the options of @table whose letter is in @letters, or all if @letters is NULL. A
 * name or letter that an earlier table has taken keeps its earlier meaning.
 */
static void add_options(struct parser *parser, const struct op_option *table, const char *letters)
{
	for (; table->name; table++) {
		struct op_option option = *table;

		if (is_taken(parser, table) || (letters && !strchr(letters, table->letter)))
			continue;
		if (memchr(parser->letters.at, option.letter, parser->letters.count))
			option.letter = 0;
		op_push(&parser->longs) = (struct option){
			option.name, argument_rule(&option), NULL,
			FIRST_LONG_ONLY + (int)parser->options.count,
		};
		op_push(&parser->options) = option;
		if (option.letter && option.letter != '?')
			op_push(&parser->letters) = option.letter;
		if (option.letter && option.argument)
			op_push(&parser->letters) = ':';
	}
}

static void print_help(const struct op_command *command, const struct parser *parser)
{
	printf("Usage: %s %s\n%s\n\n", program_invocation_short_name, command->usage,
	       command->summary);
	for (size_t i = 0; i < parser->options.count; i++) {
		const struct op_option *option = &parser->options.at[i];
		int width = option->letter ? printf("  -%c, ", option->letter) : printf("%6s", "");

		width += printf("--%s", option->name);
		if (option->argument)
			width += printf(option->argument_is_optional ? "[=%s]" : "=%s", option->argument);
		printf("%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help);
	}
}

static const struct op_option *find_option(const struct parser *parser, int code, const char *word)
{
	if (code == ':')
		op_die_usage("%s needs a value", word);
	if (code >= FIRST_LONG_ONLY)
		return &parser->options.at[code - FIRST_LONG_ONLY];
	if (code == '?' && (!optopt || optopt >= FIRST_LONG_ONLY))
		op_die_usage("unknown, ambiguous or misused option %s", word);
	if (code == '?')
		code = optopt;
	for (size_t i = 0; i < parser->options.count; i++) {
		if (parser->options.at[i].letter == code)
			return &parser->options.at[i];
	}
	op_die_usage("unknown option -%c", code);
}

static void apply(const struct op_option *option, const char *argument)
{
	if (option->flag)
		*option->flag = true;
	else if (option->text)
		*option->text = argument;
	else if (option->parse)
		option->parse(argument);
	else
		op_warn("--%s has no effect", option->name);
}

int op_parse_options(const struct op_command *command, int argc, char **argv)
{
	struct parser parser = {};
	int code;

	op_push(&parser.letters) = ':';
	add_options(&parser, command->options, NULL);
	add_options(&parser, filter_options, command->filters ?: "");
	add_options(&parser, time_options, NULL);
	add_options(&parser, shared_options, NULL);
	op_push(&parser.longs) = (struct option){};
	op_push(&parser.letters) = '\0';

	while ((code = getopt_long(argc, argv, parser.letters.at, parser.longs.at, NULL)) != -1) {
		const struct op_option *option = find_option(&parser, code, argv[optind - 1]);

		apply(option, optarg);
		/*
		 * OProfile also took the topics as a separate word. Skip that word in
		 * the commands that OProfile had, which are those with filters.
		 */
		if (option->flag == &op_shared.verbose && !optarg && command->filters &&
		    lists_verbose_topics(argv[optind]))
			optind++;
	}
	if (wants_help)
		print_help(command, &parser);
	else if (wants_version)
		printf("%s (oprofilefs) " OP_VERSION "\n", program_invocation_short_name);
	free(parser.options.at);
	free(parser.longs.at);
	free(parser.letters.at);
	if (wants_help || wants_version) {
		op_close_output(stdout);
		exit(EXIT_SUCCESS);
	}
	op_check_shared_options();
	return optind;
}
