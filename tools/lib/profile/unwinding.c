// SPDX-License-Identifier: GPL-2.0
/* Describes each image's ELF files to the unwinder, and says at the end why stacks were cut. */
#include "tools/lib/profile/unwinding.h"

#include <stdlib.h>

/* A cause gets a notice if it affects at least this percentage of the stacks. */
#define NOTICE_PERCENT	1.0
/* For an image, that is of the stacks through it. It must also affect this much of all stacks. */
#define IMAGE_PERCENT	0.25

static bool is_go(const struct op_elf *file)
{
	GElf_Shdr header;

	return op_elf_section(file, ".go.buildinfo", &header) ||
	       op_elf_section(file, ".gopclntab", &header);
}

static struct op_cursor bytes_at(void *context, uint64_t address)
{
	const struct op_unwind_image *image = context;

	return op_elf_bytes(image->image->binary, address);
}

static bool function_at(void *context, uint64_t address, struct op_function *function)
{
	const struct op_unwind_image *image = context;
	const struct op_symbol *symbol = op_symtab_find(&image->image->symtab, address);

	if (!symbol)
		return false;
	*function = (struct op_function){
		symbol->start, symbol->size, symbol->raw_name, symbol->size_is_limit,
	};
	return true;
}

static bool open_code(struct op_unwind_image *image)
{
	const struct op_elf *file = image->image->binary;
	struct op_code_source source = {
		.machine = op_machine_of_elf(file->header.e_machine,
					     file->header.e_ident[EI_CLASS] == ELFCLASS64),
		.entry = file->header.e_entry,
		.is_go = is_go(file),
		.context = image, .bytes_at = bytes_at, .function_at = function_at,
	};

	if (!source.machine)
		return false;
	source.eh_frame = op_elf_section_bytes(file, ".eh_frame");
	source.eh_frame_hdr = op_elf_segment_bytes(file, PT_GNU_EH_FRAME);
	source.debug_frame = op_elf_section_bytes(file, ".debug_frame").bytes;
	if (!source.debug_frame.left && image->image->debug)
		source.debug_frame = op_elf_section_bytes(image->image->debug, ".debug_frame").bytes;
	if (source.machine->table_segment)
		source.machine_table = op_elf_segment_bytes(file, source.machine->table_segment);
	return op_code_open(&image->code, &source);
}

void op_unwinding_add_image(struct op_unwinding *unwinding, const struct op_image *image)
{
	struct op_unwind_image *added = op_alloc(1, sizeof(*added));

	added->image = image;
	added->usable = open_code(added);
	while (unwinding->images.count <= image->index)
		op_push(&unwinding->images) = NULL;
	unwinding->images.at[image->index] = added;
}

static double percent(uint64_t part, uint64_t all)
{
	return all ? 100.0 * (double)part / (double)all : 0;
}

void op_unwinding_explain_cuts(const struct op_unwinding *unwinding,
			       struct op_recording *recording)
{
	if (!unwinding)
		return;
	for (size_t i = 0; i < unwinding->images.count; i++) {
		const struct op_unwind_image *image = unwinding->images.at[i];

		if (image && percent(image->uncovered, image->stacks) >= NOTICE_PERCENT &&
		    percent(image->uncovered, unwinding->stacks) >= IMAGE_PERCENT)
			op_notify(recording, OP_NOTICE_INPUT,
				  "%s has no unwind data for some of its functions, so call stacks through them may be cut; build it with -funwind-tables or -g",
				  image->image->path);
	}
	if (unwinding->foreign)
		op_notify(recording, OP_NOTICE_RUN,
			  "%.1f%% of call stacks are cut: copied stacks are unwound only for x86 and ARM, and this recording's architecture is %s; record with frame pointers",
			  percent(unwinding->foreign, unwinding->stacks),
			  recording->arch ?: "not stated");
	if (percent(unwinding->too_large, unwinding->stacks) >= NOTICE_PERCENT)
		op_notify(recording, OP_NOTICE_RUN,
			  "%.1f%% of call stacks go on past the part that was copied; record with a larger --stack-size",
			  percent(unwinding->too_large, unwinding->stacks));
	if (percent(unwinding->frameless, unwinding->stacks) >= NOTICE_PERCENT)
		op_notify(recording, OP_NOTICE_RUN,
			  "%.1f%% of call stacks end in code without frame pointers that can be walked; record with --unwind=table or --unwind=stack",
			  percent(unwinding->frameless, unwinding->stacks));
}

void op_unwinding_free(struct op_unwinding *unwinding)
{
	if (!unwinding)
		return;
	for (size_t i = 0; i < unwinding->images.count; i++) {
		struct op_unwind_image *image = unwinding->images.at[i];

		if (!image)
			continue;
		op_code_close(&image->code);
		op_hash_clear(&image->sites, free);
		op_hash_clear(&image->link_answers, free);
		op_hash_clear(&image->stub_targets, free);
		free(image);
	}
	op_hash_clear(&unwinding->verdicts, free);
	free(unwinding->images.at);
	free(unwinding);
}
