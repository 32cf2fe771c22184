// SPDX-License-Identifier: GPL-2.0
/* Finds the compilation unit of an address, and reads its lines and scopes when first needed. */
#include "tools/lib/lines/source_lines.h"

#include <dwarf.h>
#include <stdlib.h>

#include "tools/lib/lines/dwarf_package.h"
#include "tools/lib/lines/line_table.h"
#include "tools/lib/lines/module_dwarf.h"
#include "tools/lib/lines/scope_tree.h"

#define MAX_REFERENCES	16

struct unit {
	Dwarf_Die die;			/* with split DWARF, the skeleton */
	struct op_line_table lines;
	struct op_scope_tree scopes;
	bool lines_read, scopes_read, is_split;
};

struct op_source {
	Dwarf *dwarf;
	Dwfl *relocator;		/* only for a kernel module; it owns the DWARF */
	struct op_elf sections;		/* the file as libdw sees it: relocated, if a module */
	uint64_t bias;			/* from the image's addresses to the DWARF's */
	/* Linkers point the DWARF of discarded code at 0, or at its offset in its section. */
	uint64_t lowest_code;
	struct op_companions companions;
	struct op_strings *strings;
	struct op_hash paths;		/* full paths, by the pointer of libdw's name */

	OP_VEC(struct unit) units;
	struct op_ranges ranges;	/* of the units */
};

static uint64_t find_lowest_code(const struct op_elf *file)
{
	uint64_t lowest = UINT64_MAX;
	Elf_Scn *section = NULL;
	GElf_Shdr header;

	while ((section = elf_nextscn(file->elf, section))) {
		if (gelf_getshdr(section, &header) && header.sh_flags & SHF_EXECINSTR)
			lowest = op_min(lowest, header.sh_addr);
	}
	return lowest ?: 1;
}

static void add_live_ranges(const struct op_source *source, struct op_ranges *ranges,
			    Dwarf_Die *unit, size_t item)
{
	size_t kept = ranges->list.count;

	op_add_die_ranges(ranges, unit, NULL, item);
	for (size_t i = kept; i < ranges->list.count; i++) {
		if (ranges->list.at[i].start >= source->lowest_code)
			ranges->list.at[kept++] = ranges->list.at[i];
	}
	ranges->list.count = kept;
}

/* libdw's own lookup of a unit needs .debug_aranges, which Clang does not emit. */
static void index_units(struct op_source *source)
{
	struct unit unit = {};
	Dwarf_CU *header = NULL;

	while (!dwarf_get_units(source->dwarf, header, &header, NULL, NULL, &unit.die, NULL)) {
		size_t before = source->ranges.list.count;

		add_live_ranges(source, &source->ranges, &unit.die, source->units.count);
		if (source->ranges.list.count > before)
			op_push(&source->units) = unit;
	}
	op_ranges_finish(&source->ranges);
}

struct op_source *op_source_open(const struct op_elf *file, const char *image_path,
				 struct op_search *search, struct op_recording *recording)
{
	struct op_source *source = op_alloc(1, sizeof(*source));

	source->strings = &recording->strings;
	source->companions = (struct op_companions){ file, image_path, search, recording };
	if (file->header.e_type == ET_REL) {
		source->dwarf = op_relocate_module(file, &source->relocator);
		source->bias = OP_MODULE_TEXT;
	} else {
		source->dwarf = dwarf_begin_elf(file->elf, DWARF_C_READ, NULL);
	}
	if (!source->dwarf) {
		op_source_close(source);
		return NULL;
	}
	source->lowest_code = source->bias ?: find_lowest_code(file);
	source->sections = (struct op_elf){ dwarf_getelf(source->dwarf), .swap = file->swap };
	op_attach_supplement(&source->companions, source->dwarf);
	index_units(source);
	return source;
}

void op_source_close(struct op_source *source)
{
	if (!source)
		return;
	if (source->relocator)
		dwfl_end(source->relocator);
	else
		dwarf_end(source->dwarf);
	for (size_t i = 0; i < source->units.count; i++) {
		op_line_table_free(&source->units.at[i].lines);
		op_scope_tree_free(&source->units.at[i].scopes);
	}
	op_companions_free(&source->companions);
	op_hash_clear(&source->paths, NULL);
	free(source->units.at);
	free(source->ranges.list.at);
	free(source);
}

const struct op_companions *op_source_companions(const struct op_source *source)
{
	return &source->companions;
}

static struct unit *find_unit(struct op_source *source, uint64_t vaddr)
{
	const struct op_range *range = op_ranges_find(&source->ranges, vaddr + source->bias);

	return range ? &source->units.at[range->item] : NULL;
}

/* libdw 0.188 looks for the target of DWARF 5's supplementary references in the wrong file. */
static bool follow(const struct op_source *source, Dwarf_Attribute *reference, Dwarf_Die *target)
{
	Dwarf *supplement = dwarf_getalt(source->dwarf);
	struct op_cursor value;

	if (reference->form != DW_FORM_ref_sup4 && reference->form != DW_FORM_ref_sup8)
		return dwarf_formref_die(reference, target);
	value = op_value_of(op_elf_section_bytes(&source->sections, ".debug_info").bytes, reference);
	return dwarf_offdie(supplement,
			    reference->form == DW_FORM_ref_sup4 ? op_u32(&value) : op_u64(&value),
			    target);
}

/* Finds an attribute in @die, or in the entries that it is an instance or the definition of. */
static Dwarf_Attribute *inherited(const struct op_source *source, Dwarf_Die die, unsigned int name,
				  Dwarf_Attribute *result)
{
	for (int i = 0; i < MAX_REFERENCES; i++) {
		if (dwarf_attr(&die, name, result))
			return result;
		if ((!dwarf_attr(&die, DW_AT_abstract_origin, result) &&
		     !dwarf_attr(&die, DW_AT_specification, result)) || !follow(source, result, &die))
			break;
	}
	return NULL;
}

static const char *text_of(const struct op_source *source, const Dwarf_Die *die, unsigned int name)
{
	Dwarf_Attribute attribute;

	return dwarf_formstring(inherited(source, *die, name, &attribute));
}

/* The full path of the file with @number in the line table of @unit, or NULL. */
static const char *path_of(struct op_source *source, Dwarf_Die *unit, uint64_t number)
{
	const char *name = NULL, *path, *directory;
	Dwarf_Files *files;

	if (!dwarf_getsrcfiles(unit, &files, NULL))
		name = dwarf_filesrc(files, number, NULL, NULL);
	/* Before DWARF 5, the number 0 means no file, for which libdw has this name. */
	if (!name || !strcmp(name, "???"))
		return NULL;
	path = op_hash_get(&source->paths, (uintptr_t)name);
	if (path)
		return path;
	directory = text_of(source, unit, DW_AT_comp_dir);
	if (name[0] == '/' || !directory || (directory[0] != '/' && op_starts_with(name, directory)))
		path = op_intern(source->strings, name);
	else
		path = op_intern_owned(source->strings, op_format("%s/%s", directory, name));
	op_hash_put(&source->paths, (uintptr_t)name, (void *)path);
	return path;
}

bool op_source_line(struct op_source *source, uint64_t vaddr, struct op_source_line *line)
{
	struct unit *unit = find_unit(source, vaddr);
	const struct op_line_row *row;

	*line = (struct op_source_line){};
	if (!unit)
		return false;
	if (!unit->lines_read && dwarf_hasattr(&unit->die, DW_AT_stmt_list)) {
		struct op_cursor bytes = op_elf_section_bytes(&source->sections, ".debug_line").bytes;

		op_take(&bytes, op_die_number(&unit->die, DW_AT_stmt_list));
		op_line_table_read(&unit->lines, bytes, source->lowest_code);
	}
	unit->lines_read = true;
	row = op_line_table_find(&unit->lines, vaddr + source->bias);
	if (row)
		*line = (struct op_source_line){
			path_of(source, &unit->die, row->file), row->line, row->column,
		};
	return line->file;
}

static void read_scopes(struct op_source *source, struct unit *unit)
{
	const char *dwo_name = text_of(source, &unit->die, DW_AT_dwo_name) ?:
			       text_of(source, &unit->die, DW_AT_GNU_dwo_name);
	const struct op_companion *dwo = NULL;
	struct op_split_tables split;
	struct op_ranges live = {};
	Dwarf_Die top = unit->die;
	uint64_t id;

	if (dwo_name && !dwarf_cu_info(top.cu, NULL, NULL, NULL, NULL, &id, NULL, NULL))
		dwo = op_open_split_unit(&source->companions, id, dwo_name,
					 text_of(source, &unit->die, DW_AT_comp_dir));
	unit->is_split = dwo && op_find_split_unit(dwo->dwarf, &top);
	if (unit->is_split)
		split = op_read_split_tables(&source->sections, &unit->die, dwo->file);
	else
		top = unit->die;
	add_live_ranges(source, &live, &unit->die, 0);
	op_ranges_finish(&live);
	op_scope_tree_read(&unit->scopes, &top, unit->is_split ? &split : NULL, &live);
	unit->scopes_read = true;
	free(live.list.at);
}

/*
 * The file that an attribute of @die names. Its number is valid in the unit that holds
 * the attribute, which after link-time optimization or dwz is often not @unit.
 */
static const char *file_of(struct op_source *source, struct unit *unit, Dwarf_Die *die,
			   unsigned int name)
{
	Dwarf_Die holder = unit->die;
	Dwarf_Attribute attribute;
	Dwarf_Word number;

	if (dwarf_formudata(inherited(source, *die, name, &attribute), &number) ||
	    (!unit->is_split &&
	     !dwarf_cu_die(attribute.cu, &holder, NULL, NULL, NULL, NULL, NULL, NULL)))
		return NULL;
	return path_of(source, &holder, number);
}

static void describe_function(struct op_source *source, struct unit *unit, Dwarf_Die *function,
			      struct op_source_line *line)
{
	const char *name = text_of(source, function, DW_AT_linkage_name) ?:
			   text_of(source, function, DW_AT_MIPS_linkage_name) ?:
			   text_of(source, function, DW_AT_name);
	Dwarf_Attribute attribute;
	Dwarf_Word number;

	line->function = name ? op_intern(source->strings, name) : NULL;
	line->function_file = file_of(source, unit, function, DW_AT_decl_file);
	if (!dwarf_formudata(inherited(source, *function, DW_AT_decl_line, &attribute), &number))
		line->function_line = (int)op_min(number, INT32_MAX);
}

size_t op_source_inlines(struct op_source *source, uint64_t vaddr,
			 struct op_source_line lines[OP_MAX_INLINES])
{
	bool has_line = op_source_line(source, vaddr, &lines[0]);
	struct unit *unit = find_unit(source, vaddr);
	Dwarf_Die functions[OP_MAX_INLINES];
	size_t count;

	if (!unit)
		return 0;
	if (!unit->scopes_read)
		read_scopes(source, unit);
	count = op_scope_tree_find(&unit->scopes, vaddr + source->bias, functions, OP_MAX_INLINES);
	for (size_t i = 0; i < count; i++) {
		Dwarf_Die *function = &functions[count - 1 - i], *call = function + 1;

		if (i)
			lines[i] = (struct op_source_line){
				file_of(source, unit, call, DW_AT_call_file),
				op_die_number(call, DW_AT_call_line),
				op_die_number(call, DW_AT_call_column),
			};
		describe_function(source, unit, function, &lines[i]);
	}
	return count ?: has_line;
}

bool op_source_function(struct op_source *source, uint64_t start, struct op_source_line *line)
{
	struct op_source_line lines[OP_MAX_INLINES];
	size_t count = op_source_inlines(source, start, lines);

	*line = count ? lines[count - 1] : (struct op_source_line){};
	if (line->function_file && line->function_line &&
	    (count > 1 || line->file != line->function_file))
		*line = (struct op_source_line){ line->function_file, line->function_line };
	return line->file;
}
