// SPDX-License-Identifier: GPL-2.0
/*
 * optrace save. The input cannot choose where we write: every file name in the new
 * bundle is made here, from numbers and harmless characters.
 */
#include <ctype.h>
#include <json-c/json.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/output_dir.h"
#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/options.h"
#include "tools/host/optrace/bundle_span.h"
#include "tools/host/optrace/profile_io.h"
#include "tools/host/optrace/subcommands.h"
#include "tools/lib/pt/bundle.h"

#define MAX_NAME	200

struct saver {
	const struct op_pt_bundle *bundle;
	struct op_output_dir dir;
	bool compact;
	struct bundle_span span;
	struct op_hash saved_images;	/* maps an image's index to its saved path */
};

static void put(FILE *out, const void *data, size_t size)
{
	if (size)
		fwrite(data, 1, size, out);
}

static void set_number(struct json_object *object, const char *key, uint64_t number)
{
	json_object_object_add(object, key, json_object_new_uint64(number));
}

static void set_text(struct json_object *object, const char *key, const char *text)
{
	if (text)
		json_object_object_add(object, key, json_object_new_string(text));
}

static struct json_object *set(struct json_object *object, const char *key,
			       struct json_object *value)
{
	json_object_object_add(object, key, value);
	return value;
}

static struct json_object *append_object(struct json_object *array)
{
	struct json_object *object = json_object_new_object();

	json_object_array_add(array, object);
	return object;
}

static bool leaves_parts_out(const struct saver *saver)
{
	return saver->span.is_given || (saver->compact && !saver->bundle->kernel);
}

/* A CPU's trace also holds threads of processes that the bundle does not list. */
static bool keeps_execution(const struct saver *saver, const struct op_pt_execution *execution)
{
	if (!execution ||
	    (saver->compact && !op_hash_get(&saver->bundle->threads_by_tid, execution->tid)))
		return false;
	return span_overlaps(&saver->span, execution->start, execution->end);
}

/* Decoding can start only at a block, so each is kept or left out as a whole. */
static bool keeps_block(const struct saver *saver, const struct op_pt_trace *trace, size_t index)
{
	const struct op_pt_block *block = &trace->blocks.at[index], *next = block + 1;
	bool has_end = index + 1 < trace->blocks.count && next->has_tsc && next->tsc >= block->tsc;

	if (saver->bundle->per_cpu)
		return keeps_execution(saver, block->owner);
	return span_overlaps(&saver->span, block->has_tsc ? block->tsc : OP_PT_NO_TSC,
			     has_end ? next->tsc : OP_PT_NO_TSC);
}

static void put_kept_blocks(const struct saver *saver, const struct op_pt_trace *trace, FILE *out)
{
	/* Start with a PAD packet, since libipt refuses an empty trace. */
	put(out, "", 1);
	for (size_t i = 0; i < trace->blocks.count; i++) {
		const struct op_pt_block *block = &trace->blocks.at[i];

		if (keeps_block(saver, trace, i))
			put(out, trace->file.data + block->offset, block->size);
	}
}

/* Returns the path of the saved trace within the bundle. */
static const char *save_trace(struct saver *saver, const struct op_pt_trace *trace,
			      const char *dir, uint32_t number)
{
	const char *name = op_keep(op_format("%s/%u.intelpt_trace", dir, number));
	FILE *out = op_create_in(&saver->dir, name);

	if (leaves_parts_out(saver))
		put_kept_blocks(saver, trace, out);
	else
		put(out, trace->file.data, trace->file.size);
	op_close_in(&saver->dir, name, out);
	return name;
}

/*
 * Writes the context switches that bound the executions that are kept. If one of
 * those was lost, the other process's switch that took its place is kept.
 */
static void put_kept_switches(const struct saver *saver, const struct op_pt_cpu *cpu, FILE *out)
{
	size_t next = 0;

	for (size_t i = 0; i < cpu->executions.count; i++) {
		const struct op_pt_execution *execution = &cpu->executions.at[i];

		if (!keeps_execution(saver, execution))
			continue;
		if (next < execution->first_switch)
			next = execution->first_switch;
		for (; next <= execution->last_switch; next++)
			put(out, cpu->switch_file.data + cpu->switches.at[next].offset,
			    cpu->switches.at[next].size);
	}
}

static bool keeps_cpu(const struct saver *saver, const struct op_pt_cpu *cpu)
{
	for (size_t i = 0; i < cpu->executions.count; i++) {
		if (keeps_execution(saver, &cpu->executions.at[i]))
			return true;
	}
	return false;
}

static void save_cpu(struct saver *saver, const struct op_pt_cpu *cpu, struct json_object *cpus)
{
	const char *name = op_keep(op_format("cpus/%u.perf_context_switch_trace", cpu->id));
	bool filtered = leaves_parts_out(saver) && saver->bundle->per_cpu;
	struct json_object *object;
	FILE *out;

	if (filtered && !keeps_cpu(saver, cpu))
		return;
	object = append_object(cpus);
	set_number(object, "id", cpu->id);
	set_text(object, "iptTrace", save_trace(saver, &cpu->trace, "cpus", cpu->id));
	out = op_create_in(&saver->dir, name);
	if (filtered)
		put_kept_switches(saver, cpu, out);
	else
		put(out, cpu->switch_file.data, cpu->switch_file.size);
	op_close_in(&saver->dir, name, out);
	set_text(object, "contextSwitchTrace", name);
}

/* Each image gets its own subdirectory, so that two images can have the same file name. */
static const char *save_image(struct saver *saver, const struct op_image *image)
{
	const char *saved = op_hash_get(&saver->saved_images, image->index);
	const char *data;
	size_t size = 0;
	char *name;
	FILE *out;

	if (saved || !image->binary)
		return saved;
	name = op_format("%.*s", MAX_NAME, image->name[0] ? image->name : "_");
	for (char *c = name; *c; c++) {
		if (!isalnum((unsigned char)*c) && (c == name || !strchr(".+-", *c)))
			*c = '_';
	}
	saved = op_keep(op_format("modules/%zu/%s", saver->saved_images.count, name));
	free(name);
	op_hash_put(&saver->saved_images, image->index, (void *)saved);

	data = elf_rawfile(image->binary->elf, &size);
	out = op_create_in(&saver->dir, saved);
	put(out, data, size);
	op_close_in(&saver->dir, saved, out);
	return saved;
}

static void save_module(struct saver *saver, const struct op_pt_module *module,
			struct json_object *object)
{
	if (module->image->state == OP_IMAGE_MISMATCHED)
		op_die("cannot save %s: its build id differs; name the right copy with --image-path",
		       module->system_path);
	if (!saver->bundle->kernel)
		set_text(object, "systemPath", module->system_path);
	set_text(object, "file", save_image(saver, module->image));
	set_number(object, "loadAddress", module->load_address);
	set_text(object, "uuid", module->uuid);
}

static void save_process(struct saver *saver, const struct op_pt_process *process,
			 struct json_object *object)
{
	const struct op_pt_bundle *bundle = saver->bundle;
	struct json_object *threads, *modules;

	set_number(object, "pid", process->pid);
	set_text(object, "triple", process->triple);
	threads = set(object, "threads", json_object_new_array());
	for (size_t i = 0; i < bundle->threads.count; i++) {
		const struct op_pt_thread *thread = bundle->threads.at[i];
		struct json_object *entry;

		if (thread->process != process)
			continue;
		entry = append_object(threads);
		set_number(entry, "tid", thread->tid);
		if (thread->trace.file.path)
			set_text(entry, "iptTrace",
				 save_trace(saver, &thread->trace, "threads", thread->tid));
	}
	modules = set(object, "modules", json_object_new_array());
	for (size_t i = 0; i < process->modules.count; i++)
		save_module(saver, &process->modules.at[i], append_object(modules));
}

static void describe_machine(const struct op_pt_bundle *bundle, struct json_object *root)
{
	struct json_object *object = set(root, "cpuInfo", json_object_new_object());
	const struct op_pt_model *cpu = &bundle->model;

	set_text(object, "vendor", cpu->is_intel ? OP_PT_INTEL : OP_PT_OTHER_VENDOR);
	set_number(object, "family", cpu->family);
	set_number(object, "model", cpu->model);
	set_number(object, "stepping", cpu->stepping);
	if (!bundle->clock.multiplier)
		return;
	object = set(root, "tscPerfZeroConversion", json_object_new_object());
	set_number(object, "timeMult", bundle->clock.multiplier);
	set_number(object, "timeShift", bundle->clock.shift);
	set_number(object, "timeZero", bundle->clock.zero);
}

static void save_contents(struct saver *saver, struct json_object *root)
{
	const struct op_pt_bundle *bundle = saver->bundle;
	struct json_object *array;

	if (bundle->per_cpu || bundle->kernel) {
		array = set(root, "cpus", json_object_new_array());
		for (size_t i = 0; i < bundle->cpus.count; i++)
			save_cpu(saver, bundle->cpus.at[i], array);
	}
	if (bundle->kernel) {
		save_module(saver, &bundle->processes.at[0]->modules.at[0],
			    set(root, "kernel", json_object_new_object()));
		return;
	}
	array = set(root, "processes", json_object_new_array());
	for (size_t i = 0; i < bundle->processes.count; i++)
		save_process(saver, bundle->processes.at[i], append_object(array));
}

/* trace.json is written last, so a directory that has one holds a complete bundle. */
static void save(struct saver *saver)
{
	struct json_object *root = json_object_new_object();
	const char *text;
	FILE *out;

	set_text(root, "type", OP_PT_TYPE);
	describe_machine(saver->bundle, root);
	save_contents(saver, root);
	text = json_object_to_json_string_ext(root, JSON_C_TO_STRING_PRETTY |
						    JSON_C_TO_STRING_SPACED |
						    JSON_C_TO_STRING_NOSLASHESCAPE);
	out = op_create_in(&saver->dir, OP_PT_DESCRIPTION);
	put(out, text, strlen(text));
	put(out, "\n", 1);
	op_close_in(&saver->dir, OP_PT_DESCRIPTION, out);
	json_object_put(root);
}

int save_bundle(int argc, char **argv)
{
	struct saver saver = {};
	const struct op_option options[] = {
		{ "compact", 'c', NULL, "leave out what belongs to other processes",
		  .flag = &saver.compact },
		{}
	};
	const struct op_command command = {
		.usage = "save --input=BUNDLE [OPTION]... FOLDER",
		.summary = "Copies a bundle, with its binaries, into a new or empty dir.",
		.options = options,
	};
	int operand = op_parse_options(&command, argc, argv);
	struct op_profile *profile;

	if (operand + 1 != argc)
		op_die_usage("name one dir to save into");
	profile = open_bundle("oparchive saves recordings");
	op_require_empty(argv[operand]);
	saver.bundle = profile->bundle;
	saver.span = bundle_span_of(profile);
	saver.dir = op_open_output_dir(argv[operand]);
	save(&saver);
	close(saver.dir.fd);
	op_hash_clear(&saver.saved_images, NULL);
	close_output_and_profile(profile, stdout);
	return EXIT_SUCCESS;
}
