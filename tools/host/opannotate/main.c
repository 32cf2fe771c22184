// SPDX-License-Identifier: GPL-2.0
/* opannotate: source code or assembly, with the samples beside it. */
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/output_dir.h"
#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/text.h"
#include "tools/host/common/base/text_buffer.h"
#include "tools/host/common/base/words.h"
#include "tools/host/common/options.h"
#include "tools/host/common/output.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/common/source_files.h"
#include "tools/host/opannotate/assembly.h"
#include "tools/host/opannotate/source.h"
#include "tools/lib/base/file.h"
#include "tools/lib/elf/disassemble.h"

#define ASSEMBLY_FILE	"assembly.txt"

static bool wants_source, wants_assembly, intel_syntax;
static const char *output_dir;
static struct op_word_list included_files, excluded_files;
static struct assembly_style style;
static char **command_line;

static void add_included_files(const char *list)
{
	op_add_words(&included_files, list);
}

static void add_excluded_files(const char *list)
{
	op_add_words(&excluded_files, list);
}

/* OProfile passed these to objdump. We run none, but honour the most common options. */
static void parse_objdump_params(const char *text)
{
	char *words = op_format("%s", text), *rest = words;
	const char *word;

	while ((word = strsep(&rest, " ,"))) {
		if (op_starts_with(word, "-M"))
			word += strlen("-M");
		else if (op_starts_with(word, "--disassembler-options="))
			word += strlen("--disassembler-options=");
		if (!strcmp(word, "intel") || !strcmp(word, "att"))
			intel_syntax = *word == 'i';
		else if (!strcmp(word, "--show-raw-insn") || !strcmp(word, "--no-show-raw-insn"))
			style.raw_bytes = !op_starts_with(word, "--no");
		else if (*word)
			op_warn("--objdump-params: %s has no effect", word);
	}
	free(words);
}

static const struct op_option options[] = {
	{ "source", 's', NULL, "annotate the source files", .flag = &wants_source },
	{ "assembly", 'a', NULL, "annotate the instructions; with -s, among their lines",
	  .flag = &wants_assembly },
	{ "output-dir", 'o', "DIR", "write each file below DIR", .text = &output_dir },
	OP_SOURCE_OPTIONS,
	{ "include-file", 0, "PATTERNS", "show only these source files",
	  .parse = add_included_files },
	{ "exclude-file", 0, "PATTERNS", "leave out these source files",
	  .parse = add_excluded_files },
	{ "objdump-params", 0, "WORDS", "-Mintel and --show-raw-insn act; no objdump is run",
	  .parse = parse_objdump_params },
	{ "merge", 'm', "LIST", "no effect: threads and CPUs are always joined" },
	{}
};

static const struct op_command command = {
	.usage = "-s|-a [OPTION]... [PROFILE SPECIFICATION]...",
	.summary = "Shows source code or assembly, with the samples of each line.\n"
		   "Example: opannotate -R sysroot --source --assembly -i main",
	.options = options,
	.filters = "ietxD",
};

static bool lists_file(const struct op_word_list *patterns, const struct source_file *file)
{
	for (size_t i = 0; i < patterns->items.count; i++) {
		if (op_matches(patterns->items.at[i], file->path, 0) ||
		    op_matches(patterns->items.at[i], op_basename(file->path), 0))
			return true;
	}
	return false;
}

static bool is_wanted_file(const struct source_file *file)
{
	return !lists_file(&excluded_files, file) &&
	       (!included_files.items.count || lists_file(&included_files, file));
}

/* Prints the same header as opreport, inside a C comment. */
static void put_header(FILE *out, const struct annotation *annotation,
		       const struct op_selection *selection)
{
	struct op_text_buffer header;
	char *text, *rest, *line;

	op_print_headers(op_begin_text(&header), selection);
	text = op_end_text(&header);

	fputs("/*\n * Command line:", out);
	for (char **word = command_line; *word; word++) {
		fputc(' ', out);
		op_put_text(out, *word);
	}
	fputs("\n *\n", out);
	for (rest = text; (line = op_next_line(&rest));)
		fprintf(out, " *%s%s\n", *line ? " " : "", line);
	fputs(" * Columns: samples and percent of", out);
	for_each_column(column, annotation) {
		fputs(column == annotation->columns.at ? " " : ", then ", out);
		op_put_text(out, column->event->name);
	}
	fputs("\n */\n", out);
	free(text);
}

static FILE *create_output(const char *path)
{
	struct op_output_dir dir = op_open_output_dir(output_dir);
	FILE *out = op_create_in(&dir, path);

	close(dir.fd);
	return out;
}

static void write_source_file(struct annotation *annotation, const struct op_selection *selection,
			      struct source_file *file)
{
	const char *path = op_keep(op_format("%s/%s", output_dir, op_confined_path(file->path)));
	FILE *out;

	read_source(file);
	if (op_is_same_file(path, file->path) || (file->found && op_is_same_file(path, file->found)))
		op_die("%s is the source itself; name another --output-dir", path);
	out = create_output(file->path);
	put_header(out, annotation, selection);
	list_source(out, annotation, file);
	op_close_output(out);
}

/* This and annotate_assembly() return how many files or functions they listed. */
static size_t annotate_source(struct annotation *annotation, const struct op_selection *selection)
{
	size_t shown = 0;

	annotation_credit_lines(annotation);
	for (size_t i = 0; i < annotation->files.count; i++) {
		struct source_file *file = annotation->files.at[i];

		if (file->rank.share < op_shared.threshold || !is_wanted_file(file))
			continue;
		if (!shown++ && !output_dir)
			put_header(stdout, annotation, selection);
		if (output_dir)
			write_source_file(annotation, selection, file);
		else
			list_source(stdout, annotation, file);
	}
	return shown;
}

static size_t annotate_assembly(struct annotation *annotation,
				const struct op_selection *selection)
{
	FILE *out = stdout;
	size_t shown = 0;

	style.disassembler = op_disassembler_open(intel_syntax);
	style.shows_source = wants_source ? is_wanted_file : NULL;
	for (size_t i = 0; i < annotation->functions.count; i++) {
		struct function *function = annotation->functions.at[i];

		if (function->rank.share < op_shared.threshold || !has_assembly(function))
			continue;
		if (!shown++) {
			out = output_dir ? create_output(ASSEMBLY_FILE) : stdout;
			put_header(out, annotation, selection);
		}
		list_assembly(out, annotation, function, &style);
	}
	if (out != stdout)
		op_close_output(out);
	op_disassembler_close(style.disassembler);
	return shown;
}

static void warn_of_samples_not_shown(const struct annotation *annotation)
{
	for (size_t i = 0; i < annotation->binaries.count; i++) {
		const struct binary *binary = annotation->binaries.at[i];

		if (binary->unnamed && !op_shared.included.items.count)
			op_warn("warning: samples in %s not shown, for want of a symbol: %" PRIu64,
				binary->image->path, binary->unnamed);
		if (binary->lineless)
			op_warn("warning: samples in %s not shown, for want of a line: %" PRIu64
				"; name a build with -g through %s",
				binary->image->path, binary->lineless,
				binary->image->kind == OP_IMAGE_KERNEL ? "--vmlinux" : "--image-path");
	}
}

static void check_options(void)
{
	if (op_shared.demangling == OP_DEMANGLE_SHORT)
		op_die_usage("only opreport shortens names; try --demangle=smart");
	if (!wants_source && !wants_assembly)
		op_die_usage("give --source, --assembly or both");
	if (!wants_source && (included_files.items.count || excluded_files.items.count))
		op_warn("--include-file and --exclude-file have no effect without --source");
	if (!wants_assembly && (intel_syntax || style.raw_bytes))
		op_warn("--objdump-params has no effect without --assembly");
}

int main(int argc, char **argv)
{
	struct annotation annotation = {};
	struct op_selection selection;
	size_t shown, events;
	int operand;

	/* The header shows the command line. Copy it now, since getopt reorders argv. */
	command_line = op_copy(argv, (argc + 1) * sizeof(*argv));
	operand = op_parse_options(&command, argc, argv);
	check_options();
	op_select(&selection, 1, argc - operand, argv + operand);
	annotation_collect(&annotation, &selection);

	shown = wants_assembly ? annotate_assembly(&annotation, &selection) :
				 annotate_source(&annotation, &selection);
	op_close_output(stdout);
	warn_of_samples_not_shown(&annotation);
	events = annotation.columns.count;
	annotation_free(&annotation);
	op_end_selection(&selection, shown && !output_dir);
	if (!events)
		op_die("the recording holds no samples");
	if (!shown)
		op_die("nothing to annotate: no sampled function has %s and passes the filters",
		       wants_assembly ? "its code at hand" : "source lines");
	return EXIT_SUCCESS;
}
