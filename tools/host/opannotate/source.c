// SPDX-License-Identifier: GPL-2.0
/* A source file, with the samples of each line in its margin. */
#include "tools/host/opannotate/source.h"

#include <inttypes.h>
#include <sys/stat.h>

#include "tools/common/utf8.h"
#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/text.h"
#include "tools/host/common/source_files.h"
#include "tools/host/opannotate/margin.h"
#include "tools/lib/base/file.h"

static void warn_if_newer(const struct source_file *file)
{
	const struct op_image *image = file->binary->image;
	const char *built = (image->debug ?: image->binary)->path;
	struct stat source, binary;

	if (!stat(file->found, &source) && !stat(built, &binary) &&
	    source.st_mtime > binary.st_mtime)
		op_warn("warning: %s is newer than %s, so its lines may have moved", file->found,
			built);
}

static void split_lines(struct source_file *file, size_t size)
{
	char *line = file->text, *end = line + size;

	while (line < end) {
		char *feed = memchr(line, '\n', end - line) ?: end;

		*feed = '\0';
		if (feed > line && feed[-1] == '\r')
			feed[-1] = '\0';
		op_push(&file->lines) = line;
		line = feed + 1;
	}
}

void read_source(struct source_file *file)
{
	struct op_contents text;

	if (file->read)
		return;
	file->read = true;
	file->found = op_find_source(file->binary->images, file->path);
	if (!file->found) {
		op_warn("warning: no source %s; name its place with --search-dirs and --base-dirs",
			file->path);
		return;
	}
	text = op_read_text(file->found, OP_MAX_TEXT_MIB);
	file->text = text.data;
	if (!file->text) {
		op_warn("warning: cannot read %s: %s", file->found, text.problem);
		return;
	}
	split_lines(file, text.size);
	warn_if_newer(file);
}

void put_source_text(FILE *out, const char *text)
{
	while (*text) {
		size_t length = *text == '\t' ? 1 : utf8_printable_length(text);

		if (length)
			fwrite(text, 1, length, out);
		else
			fprintf(out, "\\x%02x", (unsigned char)*text);
		text += length ?: 1;
	}
}

static void put_file_heading(FILE *out, struct annotation *annotation,
			     const struct source_file *file)
{
	fputs("/*\n * Total samples for file : \"", out);
	op_put_text(out, file->path);
	if (file->text && strcmp(file->found, file->path)) {
		fputs("\"\n * Read from \"", out);
		op_put_text(out, file->found);
	}
	fputs("\"\n *\n * ", out);
	put_counts(out, annotation, file, TOTAL);
	fputs("\n */\n\n\n", out);
}

static bool is_sampled(const struct source_file *file, uint64_t line)
{
	const uint64_t *lines = file->sampled_lines.at;
	size_t end = op_count_up_to(lines, file->sampled_lines.count, sizeof(*lines), line);

	return end && lines[end - 1] == line;
}

static bool has_text(const struct source_file *file, uint64_t line)
{
	return line && line <= file->lines.count;
}

/* Lists samples on lines that the file does not have, so that the margin adds up to its total. */
static void list_lines_without_text(FILE *out, struct annotation *annotation,
				    const struct source_file *file)
{
	bool too_short = false;

	for (size_t i = 0; i < file->sampled_lines.count; i++) {
		uint64_t line = file->sampled_lines.at[i];

		if (has_text(file, line))
			continue;
		put_margin(out, annotation, file, line);
		if (line)
			fprintf(out, "/* line %" PRIu64 " */\n", line);
		else
			fputs("/* code that the compiler gave no line */\n", out);
		too_short |= line && file->text;
	}
	for (size_t i = 0; i < file->functions.count; i++) {
		if (has_text(file, file->functions.at[i]->first_line))
			continue;
		put_margin(out, annotation, NULL, 0);
		put_total(out, annotation, file->functions.at[i]);
		fputc('\n', out);
	}
	if (too_short)
		op_warn("warning: %s has samples past its end, so it is not what was compiled",
			file->found);
}

void list_source(FILE *out, struct annotation *annotation, struct source_file *file)
{
	read_source(file);
	put_file_heading(out, annotation, file);
	for (uint64_t line = 1; line <= file->lines.count; line++) {
		put_margin(out, annotation, is_sampled(file, line) ? file : NULL, line);
		put_source_text(out, file->lines.at[line - 1]);
		for (size_t i = 0; i < file->functions.count; i++) {
			if (file->functions.at[i]->first_line == line)
				put_total(out, annotation, file->functions.at[i]);
		}
		fputc('\n', out);
	}
	list_lines_without_text(out, annotation, file);
}
