// SPDX-License-Identifier: GPL-2.0
/* Reads and checks the fields of trace.json, the file that describes a bundle. */
#include <ctype.h>
#include <stdlib.h>

#include "tools/lib/pt/bundle.h"
#include "tools/lib/pt/json_document.h"

#define MAX_ID			(OP_NO_TASK - 1)
#define KERNEL_PID		1
#define KERNEL_LOAD_ADDRESS	0xffffffff81000000ULL

static uint64_t number_of(const struct op_node *object, const char *key, uint64_t limit)
{
	struct op_node node = op_node_member(object, key);

	return op_node_number(&node, limit);
}

static const char *beside_description(const struct op_document *document, const char *path)
{
	char *folder = op_dirname(document->path);

	if (path[0] != '/')
		path = op_intern_owned(document->strings, op_format("%s/%s", folder, path));
	free(folder);
	return path;
}

static struct op_pt_file file_of(const struct op_node *node)
{
	return (struct op_pt_file){
		.path = beside_description(node->document, op_node_text(node)),
		.field = op_intern(node->document->strings, node->path),
	};
}

static void read_cpu_info(struct op_pt_bundle *bundle, const struct op_node *info)
{
	struct op_node vendor = op_node_member(info, "vendor");
	const char *name = op_node_text(&vendor);
	struct op_pt_model *cpu = &bundle->model;

	cpu->is_intel = !strcmp(name, OP_PT_INTEL);
	if (!cpu->is_intel && strcmp(name, OP_PT_OTHER_VENDOR))
		op_node_fail(&vendor, "expected \"" OP_PT_INTEL "\" or \"" OP_PT_OTHER_VENDOR "\"");
	cpu->family = number_of(info, "family", UINT16_MAX);
	cpu->model = number_of(info, "model", UINT8_MAX);
	cpu->stepping = number_of(info, "stepping", UINT8_MAX);
	if (!cpu->is_intel || op_pt_apply_errata(bundle))
		return;
	/* Intel's CPUs with PT are of these families, so this one is just newer than libipt. */
	if (cpu->family == 6 || cpu->family == 18 || cpu->family == 19)
		op_notify(bundle->recording, OP_NOTICE_INPUT,
			  "libipt does not know the CPU of family %u and model %u, so the trace is decoded without workarounds for its errata",
			  cpu->family, cpu->model);
	else
		op_node_fail(info,
			     "unknown cpu, of family %u and model %u; with the vendor \"unknown\", no errata are applied",
			     cpu->family, cpu->model);
}

static void read_clock(struct op_pt_clock *clock, const struct op_node *conversion)
{
	struct op_node multiplier = op_node_member(conversion, "timeMult");
	struct op_node zero = op_node_member(conversion, "timeZero");

	clock->multiplier = op_node_number(&multiplier, UINT32_MAX);
	if (!clock->multiplier)
		op_node_fail(&multiplier, "must not be 0");
	clock->shift = number_of(conversion, "timeShift", 63);
	clock->zero = op_node_wide_number(&zero);
}

static struct op_build_id read_uuid(const struct op_node *uuid)
{
	uint8_t bytes[OP_BUILD_ID_MAX];
	size_t size = 0;

	for (const char *next = op_node_text(uuid); *next; next += *next == '-' ? 1 : 2) {
		if (*next == '-')
			continue;
		if (!isxdigit((unsigned char)next[0]) || !isxdigit((unsigned char)next[1])) {
			op_node_fail(uuid, "expected pairs of hexadecimal digits");
			break;
		}
		if (size < sizeof(bytes))
			bytes[size++] = strtoul((char[]){ next[0], next[1], '\0' }, NULL, 16);
	}
	/* For a file without a build id, LLDB writes a 4-byte checksum. Treat that as no id. */
	return op_build_id(bytes, size == sizeof(uint32_t) ? 0 : size);
}

static struct op_pt_module read_module(const struct op_node *object)
{
	struct op_node system_path = op_node_member(object, "systemPath");
	struct op_node address = op_node_member(object, "loadAddress");
	struct op_node file = op_node_member(object, "file");
	struct op_node uuid = op_node_member(object, "uuid");
	struct op_pt_module module = {
		.field = op_intern(object->document->strings, object->path),
		.system_path = op_node_text(&system_path),
		.is_copy = file.value,
	};

	module.load_address = op_node_wide_number(&address);
	if (module.is_copy)
		module.file = file_of(&file).path;
	else if (module.system_path[0] != '/')
		module.file = file_of(&system_path).path;
	if (uuid.value) {
		module.uuid = op_node_text(&uuid);
		module.build_id = read_uuid(&uuid);
	}
	return module;
}

struct op_pt_thread *op_pt_add_thread(struct op_pt_bundle *bundle,
				      const struct op_pt_process *process, uint32_t tid)
{
	struct op_pt_thread *thread = op_alloc(1, sizeof(*thread));

	thread->tid = tid;
	thread->index = bundle->threads.count;
	thread->process = process;
	op_push(&bundle->threads) = thread;
	op_hash_put(&bundle->threads_by_tid, tid, thread);
	return thread;
}

static void read_thread(struct op_pt_bundle *bundle, const struct op_pt_process *process,
			const struct op_node *object)
{
	struct op_node trace = op_node_member(object, "iptTrace");
	uint32_t tid = number_of(object, "tid", MAX_ID);
	struct op_pt_thread *thread;

	if (op_hash_get(&bundle->threads_by_tid, tid))
		op_node_fail(object, "tid %u is listed twice", tid);
	thread = op_pt_add_thread(bundle, process, tid);
	if (!trace.value)
		return;
	if (bundle->per_cpu)
		op_node_fail(&trace, "a bundle has \"cpus\" or traces of threads, never both");
	thread->trace.file = file_of(&trace);
}

static struct op_pt_process *add_process(struct op_pt_bundle *bundle, uint32_t pid)
{
	struct op_pt_process *process = op_alloc(1, sizeof(*process));

	process->pid = pid;
	op_push(&bundle->processes) = process;
	op_hash_put(&bundle->processes_by_pid, pid, process);
	return process;
}

static void read_process(struct op_pt_bundle *bundle, const struct op_node *object)
{
	struct op_node threads = op_node_member(object, "threads");
	struct op_node modules = op_node_member(object, "modules");
	struct op_node triple = op_node_member(object, "triple");
	uint32_t pid = number_of(object, "pid", MAX_ID);
	struct op_pt_process *process;

	if (op_hash_get(&bundle->processes_by_pid, pid))
		op_node_fail(object, "pid %u is listed twice", pid);
	process = add_process(bundle, pid);
	process->triple = triple.value ? op_node_text(&triple) : NULL;
	for (size_t i = 0; i < op_node_length(&threads); i++) {
		struct op_node thread = op_node_element(&threads, i);

		read_thread(bundle, process, &thread);
	}
	for (size_t i = 0; i < op_node_length(&modules); i++) {
		struct op_node module = op_node_element(&modules, i);

		op_push(&process->modules) = read_module(&module);
	}
}

static void read_cpus(struct op_pt_bundle *bundle, const struct op_node *cpus)
{
	struct op_hash seen = {};

	for (size_t i = 0; i < op_node_length(cpus); i++) {
		struct op_node object = op_node_element(cpus, i);
		struct op_node trace = op_node_member(&object, "iptTrace");
		struct op_node switches = op_node_member(&object, "contextSwitchTrace");
		struct op_pt_cpu *cpu = op_alloc(1, sizeof(*cpu));

		op_push(&bundle->cpus) = cpu;
		cpu->id = number_of(&object, "id", MAX_ID);
		cpu->trace.file = file_of(&trace);
		cpu->switch_file = file_of(&switches);
		if (op_hash_get(&seen, cpu->id))
			op_node_fail(&object, "id %u is listed twice", cpu->id);
		op_hash_put(&seen, cpu->id, cpu);
	}
	op_hash_clear(&seen, NULL);
}

static void read_kernel(struct op_pt_bundle *bundle, const struct op_node *object)
{
	struct op_node address = op_node_member(object, "loadAddress");
	struct op_node file = op_node_member(object, "file");
	struct op_pt_process *process = add_process(bundle, KERNEL_PID);
	const char *path = file_of(&file).path;

	op_push(&process->modules) = (struct op_pt_module){
		.field = op_intern(object->document->strings, object->path),
		.system_path = path,
		.file = path,
		.is_copy = true,
		.load_address = address.value ? op_node_wide_number(&address) : KERNEL_LOAD_ADDRESS,
	};
	for (size_t i = 0; i < bundle->cpus.count; i++) {
		const struct op_pt_cpu *cpu = bundle->cpus.at[i];

		op_pt_add_thread(bundle, process, cpu->id)->trace.file = cpu->trace.file;
	}
}

static void read_root(struct op_pt_bundle *bundle, const struct op_node *root)
{
	struct op_node type = op_node_member(root, "type");
	struct op_node info = op_node_member(root, "cpuInfo");
	struct op_node cpus = op_node_member(root, "cpus");
	struct op_node clock = op_node_member(root, "tscPerfZeroConversion");
	struct op_node kernel = op_node_member(root, "kernel");
	struct op_node processes = op_node_member(root, "processes");

	if (strcmp(op_node_text(&type), OP_PT_TYPE))
		op_node_fail(&type, "expected \"" OP_PT_TYPE "\"");
	read_cpu_info(bundle, &info);
	bundle->kernel = kernel.value;
	bundle->per_cpu = cpus.value && !bundle->kernel;
	if (cpus.value || bundle->kernel)
		read_cpus(bundle, &cpus);
	if (cpus.value || clock.value)
		read_clock(&bundle->clock, &clock);
	if (bundle->kernel) {
		if (processes.value && op_node_length(&processes))
			op_node_fail(&processes, "a bundle has \"kernel\" or processes, never both");
		read_kernel(bundle, &kernel);
		return;
	}
	for (size_t i = 0; i < op_node_length(&processes); i++) {
		struct op_node process = op_node_element(&processes, i);

		read_process(bundle, &process);
	}
}

int op_pt_read_description(struct op_pt_bundle *bundle, const char *path, struct op_error *error)
{
	struct op_document document = { path, &bundle->recording->strings, error };
	struct op_node root = op_document_read(&document, "traceBundle");

	read_root(bundle, &root);
	json_object_put(root.value);
	return document.failed ? -1 : 0;
}
