// SPDX-License-Identifier: GPL-2.0
/*
 * Stage: inserts a KSYMBOL record for each function of the BPF programs that were loaded before
 * the run, right after the kernel's own mapping. kallsyms has their addresses too, but not their
 * sizes, and unnamed code such as seccomp filters lies between them.
 */
#include <errno.h>
#include <linux/bpf.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "tools/device/os/files.h"
#include "tools/device/os/text.h"
#include "tools/device/stages/stage.h"

#define MAX_FUNCTIONS	257	/* the main function, and the kernel's BPF_MAX_SUBPROGS */

struct program {
	struct bpf_prog_info info;
	__u64 starts[MAX_FUNCTIONS];
	__u32 lengths[MAX_FUNCTIONS];
	__u8 tags[MAX_FUNCTIONS][BPF_TAG_SIZE];
};

static int bpf(enum bpf_cmd command, union bpf_attr *attr)
{
	return (int)syscall(SYS_bpf, command, attr, sizeof(*attr));
}

/* If the kernel hides its addresses, this succeeds and leaves them 0. */
static bool describe_program(__u32 id, struct program *program)
{
	union bpf_attr attr;
	bool is_described;
	int fd;

	/* The kernel refuses an attr whose unused bytes are not zero. */
	memset(&attr, 0, sizeof(attr));
	attr.prog_id = id;
	fd = bpf(BPF_PROG_GET_FD_BY_ID, &attr);
	if (fd < 0)
		return false;
	memset(program, 0, sizeof(*program));
	program->info.nr_jited_ksyms = MAX_FUNCTIONS;
	program->info.jited_ksyms = (uintptr_t)program->starts;
	program->info.nr_jited_func_lens = MAX_FUNCTIONS;
	program->info.jited_func_lens = (uintptr_t)program->lengths;
	program->info.nr_prog_tags = MAX_FUNCTIONS;
	program->info.prog_tags = (uintptr_t)program->tags;
	attr.info.bpf_fd = fd;
	attr.info.info_len = sizeof(program->info);
	attr.info.info = (uintptr_t)&program->info;
	is_described = !bpf(BPF_OBJ_GET_INFO_BY_FD, &attr);
	close_fd(&fd);
	return is_described;
}

/* Only the main function's name is known here, cut to 15 bytes. Reports ask kallsyms for more. */
static void add_function(struct stage *stage, const struct op_sample_id *where,
			 const struct program *program, size_t index)
{
	char tag[2 * BPF_TAG_SIZE + 1], name[sizeof(OP_BPF_PREFIX) + sizeof(tag) + BPF_OBJ_NAME_LEN];
	const char *own_name = index ? "" : program->info.name;
	union record_buffer record;

	format_hex(tag, index ? program->tags[index] : program->info.tag, BPF_TAG_SIZE);
	snprintf(name, sizeof(name), OP_BPF_PREFIX "%s%s%s", tag, *own_name ? "_" : "", own_name);
	make_kernel_symbol(&record, where, name);
	record.symbol.start = program->starts[index];
	record.symbol.length = program->lengths[index];
	record.symbol.type = PERF_RECORD_KSYMBOL_TYPE_BPF;
	stage_pass_record(stage, &record.header);
}

static void add_loaded_programs(struct stage *stage, uint64_t time)
{
	struct op_sample_id kernel = { .pid = OP_KERNEL_PID, .time = time };
	union record_buffer note;
	struct program program;
	union bpf_attr attr;

	memset(&attr, 0, sizeof(attr));
	for (; !bpf(BPF_PROG_GET_NEXT_ID, &attr); attr.start_id = attr.next_id) {
		if (!describe_program(attr.next_id, &program))
			continue;
		/* A program that is interpreted has no code, and a length of 0. */
		for (size_t i = 0; i < MAX_FUNCTIONS && program.starts[i] && program.lengths[i]; i++)
			add_function(stage, &kernel, &program, i);
	}
	if (errno != ENOENT)
		return;
	make_note(&note, OP_NOTE_LISTED, "bpf");
	stage_pass_record(stage, &note.header);
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	const struct op_mmap2_record *map = (const void *)record;
	bool is_kernel = record->type == PERF_RECORD_MMAP2 && map->pid == OP_KERNEL_PID &&
			 after_prefix(map->name, OP_KERNEL_MAP_PREFIX);
	uint64_t time = is_kernel ? record_sample_id(record)->time : 0;

	stage_pass_record(stage, record);
	if (is_kernel)
		add_loaded_programs(stage, time);
}

const struct stage_ops bpf_programs_stage = {
	.take_record = take_record,
	.ignores_user_mappings = true,
};
