// SPDX-License-Identifier: GPL-2.0
/*
 * Gives a bundle's processes their maps, by making up the COMM and MMAP2 records that
 * a recording would hold.
 */
#include <errno.h>
#include <unistd.h>

#include "tools/lib/pt/bundle.h"
#include "tools/lib/symbols/image_load.h"
#include "tools/lib/tasks/map_address.h"

static struct op_record task_record(const struct op_pt_process *process, uint32_t type)
{
	return (struct op_record){
		.type = type,
		.misc = PERF_RECORD_MISC_USER,
		.pid = process->pid,
		.tid = process->pid,
	};
}

/* Finds and loads the module's image, and sets the path in @record to that image's. */
static struct op_image *find_image(struct op_images *images, const struct op_pt_module *module,
				   struct op_record *record)
{
	struct op_image *image;

	record->mapping.path = module->system_path;
	record->mapping.build_id = module->build_id;
	image = op_images_get(images, record);
	/*
	 * Identify the image by the path of the bundle's copy if the system path is no
	 * file, such as [vdso], or if another copy was already loaded under it.
	 */
	if (module->file && (image->kind != OP_IMAGE_FILE ||
			     (image->state != OP_IMAGE_UNLOADED && image->copy != module->file))) {
		record->mapping.path = module->file;
		image = op_images_get(images, record);
	}
	if (image->state == OP_IMAGE_UNLOADED)
		image->copy = module->file;
	op_image_load(images, image);
	return image;
}

static void map_segments(struct op_tasks *tasks, const struct op_pt_module *module,
			 struct op_record *record)
{
	const struct op_elf *binary = module->image->binary;
	uint64_t lowest = UINT64_MAX;

	for (size_t i = 0; i < binary->segments.count; i++)
		lowest = op_min(lowest, binary->segments.at[i].p_vaddr);
	for (size_t i = 0; i < binary->segments.count; i++) {
		const GElf_Phdr *segment = &binary->segments.at[i];

		record->mapping.start = module->load_address + (segment->p_vaddr - lowest);
		record->mapping.length = segment->p_filesz;
		record->mapping.pgoff = segment->p_offset;
		if (segment->p_filesz)
			op_tasks_apply(tasks, record);
	}
}

/*
 * Returns why the bundle's copy of a binary is unusable, or NULL. The search would
 * silently skip a bad copy, and use whatever this machine has at the system path.
 */
static const char *check_copy(const char *path)
{
	struct op_elf *file;

	if (access(path, R_OK))
		return strerror(errno);
	file = op_elf_open(path);
	if (!file)
		return "not an ELF file";
	op_elf_close(file);
	return NULL;
}

static int map_module(const struct op_pt_process *process, struct op_pt_module *module,
		      struct op_tasks *tasks, struct op_error *error)
{
	const char *problem = module->is_copy ? check_copy(module->file) : NULL;
	struct op_record record = task_record(process, PERF_RECORD_MMAP2);
	struct op_recording *recording = tasks->images->recording;

	if (problem)
		return op_fail(error, "%s: %s.file: cannot read %s: %s", recording->name,
			       module->field, module->file, problem);
	module->image = find_image(tasks->images, module, &record);
	if (module->image->binary)
		map_segments(tasks, module, &record);
	else if (module->image->kind == OP_IMAGE_FILE &&
		 module->image->state != OP_IMAGE_MISMATCHED)
		return op_fail(error,
			       "%s: %s.systemPath: cannot find %s; name its place with --root or --image-path",
			       recording->name, module->field, module->system_path);
	else
		op_notify(recording, OP_NOTICE_INPUT, "no code for %s, so it cannot be decoded",
			  module->system_path);
	return 0;
}

int op_pt_map_modules(struct op_pt_process *process, struct op_tasks *tasks,
		      struct op_error *error)
{
	struct op_record record = task_record(process, PERF_RECORD_COMM);

	record.comm = process->modules.count ? op_basename(process->modules.at[0].system_path) :
					       "[unknown]";
	op_tasks_apply(tasks, &record);
	process->space = record.thread->process;
	for (size_t i = 0; i < process->modules.count; i++) {
		if (map_module(process, &process->modules.at[i], tasks, error))
			return -1;
	}
	return 0;
}

struct op_cursor op_pt_code(const struct op_pt_process *process, uint64_t ip)
{
	const struct op_map *map = op_maps_find(process->space->maps, ip);
	struct op_cursor code;
	uint64_t vaddr;

	if (!map || !op_map_vaddr(map, ip, &vaddr))
		return (struct op_cursor){};
	code = op_elf_bytes(map->image->binary, vaddr);
	code.left = op_min(code.left, map->end - ip);
	return code;
}
