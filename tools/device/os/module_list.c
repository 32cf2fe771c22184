// SPDX-License-Identifier: GPL-2.0
/* Reads the list of loaded kernel modules, and their build ids, from /proc and /sys. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "driver/uapi/abi.h"
#include "driver/uapi/build_id_note.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/module_list.h"
#include "tools/device/os/text.h"

/* A line of /proc/modules has the name, size, use count, dependents, state and address. */
static bool parse_module(char *line, struct loaded_module *module)
{
	const char *fields[6];

	for (size_t i = 0; i < ARRAY_SIZE(fields); i++) {
		fields[i] = next_field(&line, " ");
		if (!fields[i])
			return false;
	}
	return copy_text(module->name, sizeof(module->name), fields[0]) &&
	       parse_number(fields[1], 10, UINT32_MAX, &module->size) &&
	       parse_number(fields[5], 16, UINT64_MAX, &module->start) && module->start;
}

static int compare_modules(const void *a, const void *b)
{
	const struct loaded_module *first = a, *second = b;

	return (first->start > second->start) - (first->start < second->start);
}

/* Reads what the directory @kind in sysfs says about the section of the module's build id. */
static ssize_t read_about_note(const char *name, const char *kind, char *text, size_t size)
{
	char path[MODULE_NAME_MAX + 64];

	snprintf(path, sizeof(path), "/sys/module/%s/%s/.note.gnu.build-id", name, kind);
	return read_file(AT_FDCWD, path, text, size);
}

static void end_before(struct loaded_module *module, uint64_t address)
{
	if (address > module->start)
		module->size = MIN(module->size, address - module->start);
}

/*
 * The size in /proc/modules includes data and init code, which may lie elsewhere, so it can
 * reach into other code. No file gives the size of the text, but the text ends before the
 * next module, and before the build id, which is at the start of the read-only data.
 */
static void cut_to_text(struct loaded_module *module, const struct loaded_module *next)
{
	uint64_t note;
	char text[32];

	if (next)
		end_before(module, next->start);
	if (read_about_note(module->name, "sections", text, sizeof(text)) > 0 &&
	    parse_number(trim(text), 16, UINT64_MAX, &note))
		end_before(module, note);
}

size_t list_modules(struct loaded_module **modules)
{
	FILE *list = fopen("/proc/modules", "re");
	size_t count = 0;
	char line[4096];

	*modules = NULL;
	if (!list)
		return 0;
	while (fgets(line, sizeof(line), list)) {
		struct loaded_module *grown = realloc(*modules, (count + 1) * sizeof(*grown));

		if (!grown) {
			warn_user("there is no memory to list the kernel's modules; some will be unnamed");
			break;
		}
		*modules = grown;
		count += parse_module(line, &grown[count]);
	}
	fclose(list);
	if (count)
		qsort(*modules, count, sizeof(**modules), compare_modules);
	for (size_t i = 0; i < count; i++)
		cut_to_text(&(*modules)[i], i + 1 < count ? &(*modules)[i + 1] : NULL);
	return count;
}

size_t module_build_id(const char *name, uint8_t *id)
{
	char notes[256];
	ssize_t got = read_about_note(name, "notes", notes, sizeof(notes));
	size_t size;
	const __u8 *bytes = got > 0 ? op_find_build_id(notes, got, false, &size) : NULL;

	if (!bytes)
		return 0;
	size = MIN(size, OP_BUILD_ID_MAX);
	memcpy(id, bytes, size);
	return size;
}
