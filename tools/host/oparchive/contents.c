// SPDX-License-Identifier: GPL-2.0
/* Finds the recordings, binaries, symbols and sources that the selected samples need. */
#include "tools/host/oparchive/contents.h"

#include <elfutils/libdwelf.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/output_dir.h"
#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/text_buffer.h"
#include "tools/host/common/input.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/common/source_files.h"
#include "tools/lib/pt/bundle.h"
#include "tools/lib/symbols/image_files.h"

/* A symbol that claims to be larger is damaged. */
#define MAX_FUNCTION_SIZE	(16 << 20)

/* An image that a selected sample needs. */
struct use {
	size_t recording;		/* its index in the selection */
	struct op_image *image;
};

/* An address in an image. */
struct place {
	struct use use;
	uint64_t vaddr;
};

struct gathering {
	struct archive *archive;
	struct op_selection *selection;
	const char **dirs;		/* each recording's directory in the archive */
	struct op_tally uses;
	struct op_tally functions;	/* the places where sampled functions start */
	struct op_tally frames;		/* the places of all frames */
	struct op_hash sources_seen;
	size_t sources_missing;
};

static struct op_images *images_of(const struct gathering *gathering, size_t recording)
{
	return &gathering->selection->profiles.at[recording]->images;
}

static struct op_source *source_of(const struct gathering *gathering, const struct use *use)
{
	return op_image_source(images_of(gathering, use->recording), use->image);
}

static void note_sample(struct gathering *gathering, const struct op_record *record,
			const struct op_stack *stack)
{
	const struct op_frame *leaf = stack->frames.at;
	struct use use = { gathering->selection->profiles.count - 1, leaf->image };

	op_tally_find(&gathering->uses, &use);
	if (leaf->symbol) {
		op_tally_find(&gathering->frames, &(struct place){ use, leaf->vaddr });
		op_tally_find(&gathering->functions, &(struct place){ use, leaf->symbol->start });
	}
	use.image = record->thread->process->executable;
	if (use.image)
		op_tally_find(&gathering->uses, &use);
	if (use.image && op_shared.exclude_dependent)
		return;
	for (size_t i = 1; i < stack->frames.count; i++) {
		const struct op_frame *caller = &stack->frames.at[i];

		use.image = caller->image;
		op_tally_find(&gathering->uses, &use);
		if (caller->symbol)
			op_tally_find(&gathering->frames, &(struct place){ use, caller->vaddr });
	}
}

/*
 * Whoever can write to the session directory could plant a link to one of our private
 * files, which would then leave this machine inside the archive.
 */
static void refuse_link(const char *path)
{
	struct stat status;

	if (!lstat(path, &status) && S_ISLNK(status.st_mode))
		op_die("%s is a link, and is not followed; put a copy in its place", path);
}

static bool is_in_session(const char *path)
{
	const char *dir = op_keep(op_dirname(path));

	return !strcmp(op_basename(path), OP_RECORDING_FILE) &&
	       !strcmp(op_basename(op_keep(op_dirname(dir))), "samples");
}

static void check_recording(const char *path)
{
	const char *dir = op_keep(op_dirname(path));
	struct stat status;

	if (op_pt_is_bundle(path))
		op_die("%s is an Intel PT bundle; copy it with optrace save", path);
	if (!strcmp(path, "-") || (!stat(path, &status) && !S_ISREG(status.st_mode)))
		op_die("%s is not a regular file; save the recording in one first",
		       strcmp(path, "-") ? path : "standard input");
	if (is_in_session(path)) {
		refuse_link(op_keep(op_dirname(dir)));
		refuse_link(dir);
		refuse_link(path);
	}
}

/*
 * Returns the recording's directory in the archive. A recording from a session keeps
 * its name, and any other is called "current". A name that is taken gets a number.
 */
static const char *add_recording(struct archive *archive, const char *path)
{
	const char *name = is_in_session(path) && !op_shared.inputs.count ?
			   op_basename(op_keep(op_dirname(path))) : "current";
	const char *dir = op_keep(op_format("samples/%s", name));
	struct member recording = { .origin = path };

	for (unsigned int number = 2;; number++) {
		recording.name = op_keep(op_format("%s/" OP_RECORDING_FILE, dir));
		if (archive_add(archive, recording))
			break;
		dir = op_keep(op_format("samples/%s.%u", name, number));
	}
	archive_add(archive, (struct member){
		.name = op_keep(op_format("%s/" OP_ARCHIVE_MARK, dir)),
		.text = "The binaries of this recording are below ../..\n",
	});
	return dir;
}

/* Adds a file, such as kallsyms, to the directory of a recording. */
static void add_beside(struct gathering *gathering, size_t recording, const char *name,
		       struct member member)
{
	const char *session = images_of(gathering, recording)->search.paths.recording_dir;

	if (session)
		refuse_link(op_keep(op_format("%s/%s", session, name)));
	member.name = op_keep(op_format("%s/%s", gathering->dirs[recording], name));
	archive_add(gathering->archive, member);
}

static struct member elf_member(const char *name, const struct op_elf *file)
{
	return (struct member){ name, file->path, file };
}

/*
 * Adds @member at its own path. Returns false if the path is taken, lies in samples/,
 * or is not in normal form, since it might then lead elsewhere below the archive's
 * root.
 */
static bool add_at_path(struct archive *archive, const char *path, struct member member)
{
	member.name = path;
	return !strcmp(op_confined_path(path), path + (path[0] == '/')) &&
	       !op_starts_with(op_confined_path(path), "samples/") && archive_add(archive, member);
}

static void add_by_build_id(struct archive *archive, const struct op_elf *file, const char *ending)
{
	struct op_build_id_text id = op_build_id_text(&file->build_id);
	char *name = op_format(OP_DEBUG_FOLDER "/.build-id/%.2s/%s%s", id.hex, id.hex + 2, ending);

	/* If the name is taken, the same build is already there, so failure does no harm. */
	archive_add(archive, elf_member(op_keep(name), file));
}

static bool add_by_debug_link(struct archive *archive, const char *path,
			      const struct op_image *image)
{
	GElf_Word checksum;
	const char *link = dwelf_elf_gnu_debuglink(image->binary->elf, &checksum);
	const char *dir = op_keep(op_dirname(path));

	return link && add_at_path(archive, op_keep(op_format("%s/.debug/%s", dir, link)),
				   elf_member(NULL, image->debug));
}

/*
 * Returns the separate debug file, or NULL. MiniDebugInfo is part of the binary, so it
 * gives NULL.
 */
static const struct op_elf *debug_file(const struct op_image *image)
{
	if (image->debug && image->binary && !strcmp(image->debug->path, image->binary->path))
		return NULL;
	return image->debug;
}

/* @best is the debug file, or else the binary. */
static void add_binaries(struct archive *archive, const char *path, const struct op_image *image,
			 const struct op_elf *best)
{
	/* If the debug file has the code too, it is an unstripped copy and replaces the binary. */
	const struct op_elf *first = best->has_code ? best : image->binary ?: best;

	if (!add_at_path(archive, path, elf_member(NULL, first))) {
		if (image->build_id.size)
			add_by_build_id(archive, first, "");
		else
			op_warn("warning: %s is left out: its path cannot be kept, and no build id was recorded",
				image->path);
	}
	if (best == first)
		return;
	if (best->build_id.size)
		add_by_build_id(archive, best, ".debug");
	else if (!add_by_debug_link(archive, path, image))
		op_warn("warning: %s is left out: nothing ties it to %s", best->path, image->path);
}

/* Rebuilds perf-PID.map from its entries, so that nothing else in the file leaves this machine. */
static const char *jit_map_text(const struct op_jit_table *table)
{
	struct op_text_buffer map;
	FILE *out = op_begin_text(&map);

	for (size_t i = 0; i < table->entries.count; i++) {
		const struct op_symbol *symbol = &table->entries.at[i].symbol;

		fprintf(out, "%llx %llx %s\n", (unsigned long long)symbol->start,
			(unsigned long long)symbol->size, symbol->raw_name);
	}
	return op_keep(op_end_text(&map));
}

static void add_jit_files(struct gathering *gathering, size_t recording)
{
	const struct op_jits *jits = &images_of(gathering, recording)->jits;

	for (size_t i = 0; i < jits->files.count; i++) {
		const struct op_jit_file *file = jits->files.at[i];

		add_beside(gathering, recording, file->name,
			   file->is_dump ? (struct member){ .origin = file->path } :
					   (struct member){ .text = jit_map_text(&file->own) });
	}
}

static void add_image(struct gathering *gathering, const struct use *use)
{
	struct op_images *images = images_of(gathering, use->recording);
	struct op_image *image = use->image;
	const struct op_elf *code = op_image_code(images, image), *best = debug_file(image) ?: code;

	if (!best)
		return;
	if (image->kind == OP_IMAGE_KERNEL) {
		add_beside(gathering, use->recording, OP_ARCHIVE_VMLINUX, elf_member(NULL, best));
	} else if (image->kind == OP_IMAGE_VDSO) {
		add_beside(gathering, use->recording, OP_VDSO_FILE, elf_member(NULL, code ?: best));
		if (best != code && best->build_id.size)
			add_by_build_id(gathering->archive, best, ".debug");
	} else {
		add_binaries(gathering->archive, op_image_file_path(images, image), image, best);
	}
}

static void refuse_partial_recording(const struct op_recording *recording)
{
	if (recording->features[OP_FEATURE_DIR_FORMAT].at)
		op_die("%s is only a part of what perf record --threads wrote, and cannot be archived",
		       recording->name);
}

static void add_kallsyms(struct gathering *gathering, size_t recording)
{
	const struct op_images *images = images_of(gathering, recording);

	/* Kernel symbols that are embedded in the recording have no file to copy. */
	if (images->kallsyms.entries.count && op_exists(images->kallsyms_name))
		add_beside(gathering, recording, OP_KALLSYMS_FILE,
			   (struct member){ .origin = images->kallsyms_name });
}

/*
 * A binary's DWARF can name any file as its source, including our private ones. If the
 * binary belongs to neither us nor root, copy only the files that its owner owns.
 */
static bool may_copy_source(const struct op_image *image, const char *path)
{
	const struct op_elf *dwarf = image->debug && image->debug->has_dwarf ? image->debug :
									       image->binary;
	struct stat binary, source;

	return !stat(dwarf->path, &binary) && !stat(path, &source) &&
	       (!binary.st_uid || binary.st_uid == geteuid() || binary.st_uid == source.st_uid);
}

/* Looking the frames up opens the files that their inlined functions need. Add those. */
static void add_companions(struct gathering *gathering)
{
	struct op_source_line lines[OP_MAX_INLINES];

	for (size_t i = 0; i < gathering->frames.count; i++) {
		const struct place *place = op_tally_key(&gathering->frames, i);
		struct op_source *source = source_of(gathering, &place->use);

		if (source)
			op_source_inlines(source, place->vaddr, lines);
	}
	for (size_t i = 0; i < gathering->uses.count; i++) {
		const struct use *use = op_tally_key(&gathering->uses, i);
		const struct op_companions *companions =
			use->image->source ? op_source_companions(use->image->source) : NULL;

		for (size_t j = 0; companions && j < companions->list.count; j++)
			add_at_path(gathering->archive, companions->list.at[j].home,
				    elf_member(NULL, companions->list.at[j].file));
	}
}

static void add_source(struct gathering *gathering, const struct use *use, const char *path)
{
	struct member file = {};

	if (!path || op_hash_get(&gathering->sources_seen, (uintptr_t)path))
		return;
	op_hash_put(&gathering->sources_seen, (uintptr_t)path, gathering);
	file.origin = op_find_source(images_of(gathering, use->recording), path);
	if (file.origin && !may_copy_source(use->image, file.origin)) {
		op_warn("warning: %s is left out: it and %s have different owners", file.origin,
			use->image->path);
		return;
	}
	if (file.origin && add_at_path(gathering->archive, op_confined_path(path), file))
		return;
	gathering->sources_missing++;
	if (op_shared.verbose)
		op_warn("no source: %s", path);
}

/* opannotate shows the source of every instruction of a sampled function, so look at them all. */
static void add_sources_of(struct gathering *gathering, const struct place *function)
{
	struct op_source *source = source_of(gathering, &function->use);
	const struct op_symbol *symbol = op_symtab_find(&function->use.image->symtab, function->vaddr);
	struct op_source_line line;

	if (!source || !symbol)
		return;
	op_source_function(source, symbol->start, &line);
	add_source(gathering, &function->use, line.file);
	for (uint64_t offset = 0; offset < op_min(symbol->size, MAX_FUNCTION_SIZE); offset++) {
		op_source_line(source, symbol->start + offset, &line);
		add_source(gathering, &function->use, line.file);
	}
}

static void add_sources(struct gathering *gathering)
{
	for (size_t i = 0; i < gathering->functions.count; i++)
		add_sources_of(gathering, op_tally_key(&gathering->functions, i));
	if (gathering->sources_missing)
		op_warn("warning: source files left out: %zu; --verbose names them, and --search-dirs finds them",
			gathering->sources_missing);
	op_hash_clear(&gathering->sources_seen, NULL);
}

void gather_contents(struct archive *archive, struct op_selection *selection, bool with_sources)
{
	struct gathering gathering = {
		archive, selection, op_alloc(selection->paths.count, sizeof(const char *)),
		.uses = OP_TALLY(struct use), .functions = OP_TALLY(struct place),
		.frames = OP_TALLY(struct place),
	};
	struct op_stack stack = {};
	struct op_record record;
	struct op_frame leaf;

	for (size_t i = 0; i < selection->paths.count; i++) {
		check_recording(selection->paths.at[i]);
		gathering.dirs[i] = add_recording(archive, selection->paths.at[i]);
	}
	while (op_next_selected(selection, &record, &leaf)) {
		op_profile_stack(selection->profile, &record, &stack);
		note_sample(&gathering, &record, &stack);
	}
	/* Images without a build id go first: they can be found only at their own path. */
	for (int with_id = 0; with_id < 2; with_id++) {
		for (size_t i = 0; i < gathering.uses.count; i++) {
			const struct use *use = op_tally_key(&gathering.uses, i);

			if (!!use->image->build_id.size == with_id)
				add_image(&gathering, use);
		}
	}
	for (size_t i = 0; i < selection->profiles.count; i++) {
		refuse_partial_recording(&selection->profiles.at[i]->recording);
		add_kallsyms(&gathering, i);
		add_jit_files(&gathering, i);
	}
	add_companions(&gathering);
	if (with_sources)
		add_sources(&gathering);

	free(stack.frames.at);
	free(gathering.dirs);
	op_tally_free(&gathering.uses);
	op_tally_free(&gathering.functions);
	op_tally_free(&gathering.frames);
}
