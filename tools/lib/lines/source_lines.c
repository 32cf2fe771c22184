// SPDX-License-Identifier: GPL-2.0
/* Looks addresses up in DWARF through libdw, relocating it first for a kernel module. */
#include "tools/lib/lines/source_lines.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <stdlib.h>

#include "tools/lib/base/file.h"

#define MAX_NESTING	256
/*
 * The addresses at which a module's text and its other sections are placed for
 * relocation. The text must not be at 0, which marks discarded code.
 */
#define MODULE_TEXT	0x10000
#define MODULE_REST	0x40000000

struct unit_range {
	uint64_t start, end;
	Dwarf_Die unit;
};

struct op_source {
	Dwarf *dwarf;
	Dwfl *relocator;		/* only for a kernel module; it owns the DWARF */
	uint64_t bias;			/* from the image's addresses to the DWARF's */
	struct op_strings *strings;

	OP_VEC(struct unit_range) ranges;
	bool indexed;
};

/* Callbacks for libdwfl. Their user data is the struct op_elf; most arguments are unused. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
static int open_module(struct Dwfl_Module *module, void **file, const char *name, Dwarf_Addr base,
		       char **path, struct Elf **elf)
{
	return op_open_regular(((const struct op_elf *)*file)->path);
}

static int find_no_debug_file(Dwfl_Module *module, void **file, const char *name, Dwarf_Addr base,
			      const char *path, const char *link, GElf_Word crc, char **found)
{
	return -1;
}

static int place_section(Dwfl_Module *module, void **file, const char *name, Dwarf_Addr base,
			 const char *section_name, GElf_Word section, const GElf_Shdr *header,
			 Dwarf_Addr *address)
{
	uint64_t offset;

	*address = op_elf_module_offset(*file, section, &offset) ? base + offset : MODULE_REST;
	return 0;
}

#pragma GCC diagnostic pop

/*
 * A module is a relocatable file, so the addresses in its DWARF are valid only once
 * relocated.
 */
static Dwarf *relocate(struct op_source *source, const struct op_elf *file)
{
	static const Dwfl_Callbacks callbacks = { open_module, find_no_debug_file, place_section };
	Dwfl_Module *module;
	Dwarf_Addr bias;
	void **data;

	source->bias = MODULE_TEXT;
	source->relocator = dwfl_begin(&callbacks);
	if (!source->relocator)
		return NULL;
	module = dwfl_report_module(source->relocator, file->path, MODULE_TEXT, MODULE_REST);
	if (!module || dwfl_report_end(source->relocator, NULL, NULL))
		return NULL;
	dwfl_module_info(module, &data, NULL, NULL, NULL, NULL, NULL, NULL);
	*data = (void *)file;
	return dwfl_module_getdwarf(module, &bias);
}

struct op_source *op_source_open(const struct op_elf *file, struct op_strings *strings)
{
	struct op_source *source = op_alloc(1, sizeof(*source));

	source->strings = strings;
	source->dwarf = file->header.e_type == ET_REL ?
			relocate(source, file) : dwarf_begin_elf(file->elf, DWARF_C_READ, NULL);
	if (source->dwarf)
		return source;
	op_source_close(source);
	return NULL;
}

void op_source_close(struct op_source *source)
{
	if (!source)
		return;
	if (source->relocator)
		dwfl_end(source->relocator);
	else
		dwarf_end(source->dwarf);
	free(source->ranges.at);
	free(source);
}

/*
 * Lists the address ranges of all compilation units. libdw's own lookup needs
 * .debug_aranges, which Clang does not emit.
 */
static void index_units(struct op_source *source)
{
	struct unit_range range;
	Dwarf_CU *unit = NULL;

	while (!dwarf_get_units(source->dwarf, unit, &unit, NULL, NULL, &range.unit, NULL)) {
		ptrdiff_t at = 0;
		Dwarf_Addr base;

		while ((at = dwarf_ranges(&range.unit, at, &base, &range.start, &range.end)) > 0) {
			/* The linker leaves discarded code at address 0. */
			if (range.start && range.start < range.end)
				op_push(&source->ranges) = range;
		}
	}
	op_sort(source->ranges.at, source->ranges.count, sizeof(range), op_compare_keys);
	source->indexed = true;
}

static Dwarf_Die *find_unit(struct op_source *source, uint64_t vaddr)
{
	size_t after;

	if (!source->indexed)
		index_units(source);
	after = op_count_up_to(source->ranges.at, source->ranges.count,
			       sizeof(struct unit_range), vaddr);
	if (!after || vaddr >= source->ranges.at[after - 1].end)
		return NULL;
	return &source->ranges.at[after - 1].unit;
}

static const char *text_of(Dwarf_Die *die, unsigned int name)
{
	Dwarf_Attribute attribute;

	return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

static unsigned int number_of(Dwarf_Die *die, unsigned int name)
{
	Dwarf_Attribute attribute;
	Dwarf_Word value;

	return dwarf_formudata(dwarf_attr(die, name, &attribute), &value) ? 0 : value;
}

static const char *full_path(struct op_source *source, Dwarf_Die *unit, const char *path)
{
	const char *folder = text_of(unit, DW_AT_comp_dir);

	if (!path)
		return NULL;
	if (path[0] == '/' || !folder || (folder[0] != '/' && op_starts_with(path, folder)))
		return op_intern(source->strings, path);
	return op_intern_owned(source->strings, op_format("%s/%s", folder, path));
}

bool op_source_line(struct op_source *source, uint64_t vaddr, struct op_source_line *line)
{
	Dwarf_Die *unit = find_unit(source, vaddr + source->bias);
	Dwarf_Line *row = unit ? dwarf_getsrc_die(unit, vaddr + source->bias) : NULL;
	int number = 0, column = 0;

	*line = (struct op_source_line){};
	if (!row)
		return false;
	dwarf_lineno(row, &number);
	dwarf_linecol(row, &column);
	line->file = full_path(source, unit, dwarf_linesrc(row, NULL, NULL));
	line->line = number;
	line->column = column;
	return line->file;
}

struct scopes {
	Dwarf_Die functions[OP_MAX_INLINES];	/* outermost first */
	size_t count;
};

static bool may_hold_functions(int tag)
{
	return tag == DW_TAG_namespace || tag == DW_TAG_module || tag == DW_TAG_class_type ||
	       tag == DW_TAG_structure_type || tag == DW_TAG_subprogram;
}

/* NOLINTNEXTLINE(misc-no-recursion): MAX_NESTING bounds it */
static bool find_scopes(Dwarf_Die *parent, uint64_t vaddr, int depth, struct scopes *scopes)
{
	Dwarf_Die die;

	if (depth == MAX_NESTING || dwarf_child(parent, &die))
		return false;
	do {
		int tag = dwarf_tag(&die);

		if (dwarf_haspc(&die, vaddr) > 0) {
			if ((tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) &&
			    scopes->count < OP_MAX_INLINES)
				scopes->functions[scopes->count++] = die;
			find_scopes(&die, vaddr, depth + 1, scopes);
			return true;
		}
		if (!scopes->count && may_hold_functions(tag) &&
		    find_scopes(&die, vaddr, depth + 1, scopes))
			return true;
	} while (!dwarf_siblingof(&die, &die));
	return false;
}

static struct op_source_line call_site(struct op_source *source, Dwarf_Die *unit, Dwarf_Die *call)
{
	struct op_source_line site = {
		.line = number_of(call, DW_AT_call_line),
		.column = number_of(call, DW_AT_call_column),
	};
	unsigned int file = number_of(call, DW_AT_call_file);
	Dwarf_Files *files;

	if (!dwarf_getsrcfiles(unit, &files, NULL))
		site.file = full_path(source, unit, dwarf_filesrc(files, file, NULL, NULL));
	return site;
}

size_t op_source_inlines(struct op_source *source, uint64_t vaddr,
			 struct op_source_line lines[OP_MAX_INLINES])
{
	Dwarf_Die *unit = find_unit(source, vaddr + source->bias);
	bool has_line = op_source_line(source, vaddr, &lines[0]);
	struct scopes scopes = {};

	if (!unit || !find_scopes(unit, vaddr + source->bias, 0, &scopes) || !scopes.count)
		return has_line;
	for (size_t i = 0; i < scopes.count; i++) {
		Dwarf_Die *function = &scopes.functions[scopes.count - 1 - i];
		const char *name = text_of(function, DW_AT_linkage_name) ?:
				   text_of(function, DW_AT_name);

		if (i)
			lines[i] = call_site(source, unit, function + 1);
		lines[i].function = name ? op_intern(source->strings, name) : NULL;
		lines[i].function_file = full_path(source, unit, dwarf_decl_file(function));
		dwarf_decl_line(function, &lines[i].function_line);
	}
	return scopes.count;
}
