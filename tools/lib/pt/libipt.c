// SPDX-License-Identifier: GPL-2.0
/* Gives libipt a bundle's CPU model and the machine code of its processes. */
#include "tools/lib/pt/libipt.h"

#include <stdlib.h>
#include <sys/stat.h>

/*
 * The address space for libipt's cache of mapped sections. Within this limit, they
 * stay mapped from one block's decoder to the next.
 */
#define MAX_MAPPED	(1ULL << 30)

int op_pt_start(struct op_pt_bundle *bundle, struct op_error *error)
{
	bundle->config = op_alloc(1, sizeof(*bundle->config));
	pt_config_init(bundle->config);
	bundle->sections = pt_iscache_alloc(NULL);
	if (pt_iscache_set_limit(bundle->sections, MAX_MAPPED) < 0)
		return op_fail(error, "cannot decode %s: out of memory", bundle->recording->name);
	return 0;
}

void op_pt_stop(struct op_pt_bundle *bundle)
{
	for (size_t i = 0; i < bundle->processes.count; i++)
		pt_image_free(bundle->processes.at[i]->code);
	pt_iscache_free(bundle->sections);
	free(bundle->config);
}

bool op_pt_apply_errata(struct op_pt_bundle *bundle)
{
	const struct op_pt_model *model = &bundle->model;
	struct pt_config *config = bundle->config;

	config->cpu = (struct pt_cpu){ pcv_intel, model->family, model->model, model->stepping };
	if (pt_cpu_errata(&config->errata, &config->cpu) >= 0)
		return true;
	config->cpu = (struct pt_cpu){};
	config->errata = (struct pt_errata){};
	return false;
}

struct pt_config op_pt_config(const struct op_pt_bundle *bundle, const struct op_pt_trace *trace,
			      size_t offset, size_t size)
{
	struct pt_config config = *bundle->config;

	/* Only libipt's encoder writes through these. */
	config.begin = (uint8_t *)trace->file.data + offset;
	config.end = config.begin + size;
	return config;
}

static int read_code(uint8_t *buffer, size_t size, const struct pt_asid *asid, uint64_t ip,
		     void *process)
{
	struct op_cursor code = op_pt_code(process, ip);

	(void)asid;
	size = op_min(size, code.left);
	op_take_into(&code, buffer, size);
	return size ? (int)size : -pte_nomap;
}

static bool is_uncompressed(const struct op_elf *binary)
{
	struct stat status;
	size_t size = 0;

	elf_rawfile(binary->elf, &size);
	return !stat(binary->path, &status) && (uint64_t)status.st_size == size;
}

/*
 * Gives libipt the process's code. libipt is faster on files that it maps itself, so
 * only the rest, such as compressed files, goes through read_code().
 */
void op_pt_share_code(struct op_pt_bundle *bundle, struct op_pt_process *process)
{
	process->code = pt_image_alloc(NULL);
	pt_image_set_callback(process->code, read_code, process);
	op_for_each_map(map, process->space->maps) {
		int section;

		if (!is_uncompressed(map->image->binary))
			continue;
		section = pt_iscache_add_file(bundle->sections, map->image->binary->path,
					      map->pgoff, map->end - map->start, map->start);
		if (section > 0)
			pt_image_add_cached(process->code, bundle->sections, section, NULL);
	}
}
