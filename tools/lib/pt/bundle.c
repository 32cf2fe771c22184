// SPDX-License-Identifier: GPL-2.0
/* Recognizes, opens and closes a bundle. */
#include "tools/lib/pt/bundle.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/lib/base/file.h"

static bool starts_like_json(const char *path)
{
	/*
	 * Skip white space, the bytes of byte-order marks and, through the final NUL,
	 * UTF-16's zeros.
	 */
	static const char skipped[] = " \t\r\n\xef\xbb\xbf\xff\xfe";
	int fd = op_open_regular(path);
	char start[64];
	ssize_t size, i = 0;

	if (fd < 0)
		return false;
	size = read(fd, start, sizeof(start));
	close(fd);
	while (i < size && memchr(skipped, start[i], sizeof(skipped)))
		i++;
	return i < size && start[i] == '{';
}

bool op_pt_is_bundle(const char *path)
{
	char *inside = op_format("%s/" OP_PT_DESCRIPTION, path);
	bool is_folder = !access(inside, F_OK);

	free(inside);
	return strcmp(path, "-") &&
	       (is_folder || op_ends_with(path, ".json") || starts_like_json(path));
}

static int map_file(const struct op_pt_bundle *bundle, struct op_pt_file *file,
		    struct op_error *error)
{
	int fd = op_open_regular(file->path);
	void *data = MAP_FAILED;
	struct stat status = {};

	if (fd >= 0 && !fstat(fd, &status))
		data = status.st_size ? mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, fd, 0) :
					NULL;
	if (data == MAP_FAILED) {
		op_fail(error, "%s: %s: cannot read %s: %s", bundle->recording->name, file->field,
			file->path, op_file_error(errno));
	} else {
		file->data = data;
		file->size = status.st_size;
	}
	if (fd >= 0)
		close(fd);
	return data == MAP_FAILED ? -1 : 0;
}

static void unmap_file(const struct op_pt_file *file)
{
	if (file->data)
		munmap((void *)file->data, file->size);
}

static int load(struct op_pt_bundle *bundle, struct op_tasks *tasks, struct op_error *error)
{
	for (size_t i = 0; i < bundle->cpus.count; i++) {
		if (map_file(bundle, &bundle->cpus.at[i]->trace.file, error) ||
		    map_file(bundle, &bundle->cpus.at[i]->switch_file, error))
			return -1;
	}
	for (size_t i = 0; i < bundle->threads.count; i++) {
		struct op_pt_trace *trace = &bundle->threads.at[i]->trace;

		if (trace->file.path && map_file(bundle, &trace->file, error))
			return -1;
		op_pt_split(bundle, trace);
	}
	for (size_t i = 0; i < bundle->processes.count; i++) {
		if (op_pt_map_modules(bundle->processes.at[i], tasks, error))
			return -1;
		op_pt_share_code(bundle, bundle->processes.at[i]);
	}
	return bundle->per_cpu ? op_pt_correlate(bundle, error) : 0;
}

struct op_pt_bundle *op_pt_open(const char *path, struct op_tasks *tasks, struct op_error *error)
{
	struct op_recording *recording = tasks->images->recording;
	struct op_pt_bundle *bundle = op_alloc(1, sizeof(*bundle));
	struct stat status;

	if (!stat(path, &status) && S_ISDIR(status.st_mode))
		recording->name = op_intern_owned(&recording->strings,
						  op_format("%s/" OP_PT_DESCRIPTION, path));
	else
		recording->name = op_intern(&recording->strings, path);
	recording->arch = "x86_64";
	bundle->recording = recording;
	if (op_pt_start(bundle, error) || op_pt_read_description(bundle, recording->name, error) ||
	    load(bundle, tasks, error)) {
		op_pt_close(bundle);
		return NULL;
	}
	return bundle;
}

static void free_trace(struct op_pt_trace *trace)
{
	unmap_file(&trace->file);
	free(trace->blocks.at);
}

static void free_cpu(struct op_pt_cpu *cpu)
{
	for (size_t i = 0; i < cpu->executions.count; i++)
		free(cpu->executions.at[i].blocks.at);
	free(cpu->executions.at);
	free(cpu->switches.at);
	unmap_file(&cpu->switch_file);
	free_trace(&cpu->trace);
	free(cpu);
}

void op_pt_close(struct op_pt_bundle *bundle)
{
	if (!bundle)
		return;
	op_pt_stop(bundle);
	for (size_t i = 0; i < bundle->threads.count; i++) {
		free_trace(&bundle->threads.at[i]->trace);
		free(bundle->threads.at[i]->executions.at);
		free(bundle->threads.at[i]);
	}
	for (size_t i = 0; i < bundle->processes.count; i++) {
		free(bundle->processes.at[i]->modules.at);
		free(bundle->processes.at[i]);
	}
	for (size_t i = 0; i < bundle->cpus.count; i++)
		free_cpu(bundle->cpus.at[i]);
	free(bundle->threads.at);
	free(bundle->processes.at);
	free(bundle->cpus.at);
	op_hash_clear(&bundle->processes_by_pid, NULL);
	op_hash_clear(&bundle->threads_by_tid, NULL);
	free(bundle);
}
