// SPDX-License-Identifier: GPL-2.0
/* Names JIT-compiled code from the perf-PID.map file that its runtime wrote. */
#include "tools/lib/symbols/jit_symbols.h"

#include <stdlib.h>
#include <sys/utsname.h>

#include "tools/lib/base/file.h"
#include "tools/lib/symbols/image_files.h"

/*
 * Reads lines of "START SIZE name"; false if there is no such file. A JIT reuses its
 * memory, so of two lines with the same start, the later one wins.
 */
static bool read_jit_map(struct op_images *images, struct op_image *image, const char *prefix,
			 const char *folder)
{
	char *path = op_format("%s%s/perf-%u.map", prefix, folder, image->pid), *line;
	struct op_symbol symbol = { .rank = OP_RANK_RECORDED };
	char *text = op_read_symbol_text(images, path), *rest = text;

	free(path);
	if (!text)
		return false;
	while ((line = op_next_line(&rest))) {
		symbol.start = strtoull(line, &line, 16);
		symbol.size = strtoull(line, &line, 16);
		symbol.raw_name =
			op_intern(&images->recording->strings, line + strspn(line, " \t"));
		symbol.rank++;
		if (symbol.size && symbol.raw_name[0])
			op_push(&image->symtab.symbols) = symbol;
	}
	free(text);
	return true;
}

static bool was_recorded_here(const struct op_recording *recording)
{
	struct utsname here;

	return recording->hostname && !uname(&here) && !strcmp(here.nodename, recording->hostname);
}

void op_jit_load(struct op_images *images, struct op_image *image)
{
	const struct op_search *search = &images->search;
	const char *root = search->paths.root, *beside = search->paths.recording_dir;
	bool found = beside && read_jit_map(images, image, "", beside);

	for (size_t i = 0; !found && i < search->folders.count; i++)
		found = read_jit_map(images, image, "", search->folders.at[i]);
	if (!found && (root || was_recorded_here(images->recording)))
		found = read_jit_map(images, image, root ?: "", "/tmp");
	if (found)
		image->state = OP_IMAGE_VERIFIED;
}
