// SPDX-License-Identifier: GPL-2.0
/*
 * Stage: the recorder's half of table unwinding. Where the module had no rule, a sample has a
 * copy of the stack. This stage unwinds the copy, puts the chain in its place, and gives the
 * module the rules that it used. A stack that does not come out whole here stays a copy, since
 * the workstation may have unwind data that the board lacks.
 */
#include <stdlib.h>
#include <sys/utsname.h>

#include "tools/common/unwind/stack_walk.h"
#include "tools/device/os/text.h"
#include "tools/device/stages/stage.h"
#include "tools/device/unwind/code_history.h"
#include "tools/device/unwind/known_steps.h"
#include "tools/device/unwind/rule_writer.h"

/* A sample's call-graph fields, where they lie in the record. */
struct copied_sample {
	struct op_sample_record *record;
	__u64 *chain;			/* its length, then its entries */
	size_t user_start;		/* the index of the user's context mark, or the length */
	struct op_frame_state state;
	uint64_t time;			/* at which the process's mappings apply */
	const struct op_rule_miss *miss;	/* or NULL */
};

static struct utsname kernel;

static struct {
	enum op_table_unwind method;
	uint64_t ids_with_period;	/* a bit for each event; a run has at most 32 ids in a row */
	uint64_t depth;
	/* For each register by perf's number, where a sample has it: from 1 up, or 0. */
	uint8_t register_positions[64], register_count;
} run;

/* A daemon outlives its runs, and each run may choose another method. */
static void begin_run(const struct op_attr_record *record)
{
	struct perf_event_attr attr = {};

	memcpy(&attr, record->attr, sizeof(record->attr));
	run.method = OP_TABLE_OFF;
	run.ids_with_period &= ~(1ULL << record->id % 64);
	if (attr.sample_type & PERF_SAMPLE_PERIOD)
		run.ids_with_period |= 1ULL << record->id % 64;
	run.register_count = 0;
	for (unsigned int i = 0; i < sizeof(run.register_positions); i++)
		run.register_positions[i] = attr.sample_regs_user >> i & 1 ? ++run.register_count : 0;
}

static void take_note(struct stage *stage, const struct op_note_record *note)
{
	const char *value = after_prefix(note->text, OP_NOTE_TABLE_UNWIND "=");
	char *rest;

	if (!value)
		return;
	run.method = strtoul(value, &rest, 10);
	run.depth = strtoul(rest, NULL, 10);
	uname(&kernel);
	rule_writer_open();
	stage_want_samples(stage);
}

static void begin(struct stage *stage __attribute__((unused)))
{
	code_history_clear();
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	if (record->type == OP_RECORD_ATTR)
		begin_run((const struct op_attr_record *)record);
	if (record->type == OP_RECORD_NOTE)
		take_note(stage, (const struct op_note_record *)record);
	if (run.method)
		code_history_note(record);
	stage_pass_record(stage, record);
}

static void read_registers(struct op_frame_state *state, const __u64 *registers)
{
	const struct op_machine *machine = state->machine;

	for (unsigned int i = 0; i <= machine->pc; i++) {
		unsigned int position = run.register_positions[machine->perf_numbers[i]];

		if (position) {
			state->registers[i] = registers[position - 1];
			state->known |= 1U << i;
		}
	}
}

/* Returns false if the sample has no registers that the unwinder can use. */
static bool parse(struct op_sample_record *record, struct copied_sample *sample)
{
	__u64 *chain = (__u64 *)(record + 1) + (run.ids_with_period >> record->id % 64 & 1);
	const __u64 *abi = chain + 1 + *chain, *stack;
	struct op_frame_state *state = &sample->state;

	*sample = (struct copied_sample){ record, chain, .time = record->time };
	if (record->header.misc & OP_MISC_RULE_MISSING) {
		record->header.misc &= ~OP_MISC_RULE_MISSING;
		record->header.size -= sizeof(*sample->miss);
		sample->miss = (const void *)((char *)record + record->header.size);
		sample->time = sample->miss->time;
	}
	while (sample->user_start < *chain && chain[1 + sample->user_start] != PERF_CONTEXT_USER)
		sample->user_start++;
	state->machine = *abi ? op_machine_of_task(kernel.machine, *abi == PERF_SAMPLE_REGS_ABI_64) :
				NULL;
	if (!state->machine)
		return false;
	read_registers(state, abi + 1);
	if (record->header.misc & OP_MISC_USER_THUMB)
		state->registers[state->machine->pc] |= state->machine->mode_bit;
	stack = abi + 1 + run.register_count;
	state->stack = op_cursor(stack + 1, *stack, false);
	return true;
}

/* The frames of a stack in the form of a call chain, and whether any did not fit. */
struct user_chain {
	__u64 entries[2 * (OP_MAX_DEPTH + 1)];
	size_t count, room;
	bool is_cut;
};

struct unwinding {
	struct copied_sample sample;
	struct user_chain chain;
	struct lesson lesson;
};

static void locate(void *context, uint64_t address, struct op_location *location)
{
	const struct unwinding *work = context;
	uint32_t pid = work->sample.record->pid;
	const struct code_mapping *mapping = code_history_find(pid, work->sample.time, address);

	if (mapping)
		code_file_locate(mapping, pid, address, location);
	else
		*location = (struct op_location){ .name = "" };
}

/* It stops at the frame for which the module had no rule, which has to be taught. */
static void skip_known_frames(void *context, struct op_frame_state *state)
{
	struct unwinding *work = context;
	struct user_chain *chain = &work->chain;
	size_t count = known_steps_take(state, &work->lesson, work->sample.miss->place,
					chain->entries + chain->count, chain->room);

	chain->count += count;
	chain->room -= count;
}

static void add_frame(struct user_chain *chain, const struct op_walk *walk)
{
	chain->is_cut |= !chain->room;
	if (chain->is_cut)
		return;
	chain->room--;
	/* Readers take the address after a context mark as it is, and any other as a return. */
	if (!walk->is_return_address)
		chain->entries[chain->count++] = PERF_CONTEXT_USER;
	chain->entries[chain->count++] = walk->pc;
}

static bool is_missing_frame(const struct op_rule_miss *miss, const struct op_walk *walk)
{
	return miss->place == walk->state.registers[walk->state.machine->pc] &&
	       !miss->returns == walk->interrupted;
}

/* Unwinds the copy, and teaches the rules from @miss on. Returns how the stack ended. */
static enum op_walk_end unwind(struct unwinding *work, const struct op_rule_miss *miss)
{
	const struct copied_sample *sample = &work->sample;
	struct op_address_space space = { work, .locate = locate };
	struct lesson *lesson = &work->lesson;
	enum op_walk_end end;
	bool teaches = false;
	struct op_walk walk;

	*lesson = (struct lesson){ sample->record->pid, miss ? miss->epoch : 0, sample->time };
	if (miss && !lesson_pays(lesson))
		miss = NULL;
	if (miss)
		space.skip_frames = skip_known_frames;
	op_walk_start(&walk, &space, &sample->state, sample->record->header.size);
	while (op_walk_next(&walk)) {
		teaches |= miss && is_missing_frame(miss, &walk);
		if (teaches) {
			rule_writer_add(&walk, lesson);
			lesson->missed = 0;
		}
		if (miss)
			known_steps_add(&walk, lesson);
		add_frame(&work->chain, &walk);
	}
	end = walk.end;
	/*
	 * The handler reads the live stack, so it can get further than a copy reaches. It still
	 * needs an answer for the place where it stopped, or it would ask again at every sample.
	 */
	if (miss && !teaches) {
		op_walk_look_at(&walk, miss->place, !miss->returns);
		rule_writer_add(&walk, lesson);
	}
	return end;
}

/* Overwrites the registers and the stack copy, and shortens the record. */
static void replace_copy(struct copied_sample *sample, const struct user_chain *chain)
{
	struct perf_event_header *header = &sample->record->header;
	__u64 *to = sample->chain + 1 + sample->user_start, *end = to + chain->count + 2;

	if ((char *)end > (char *)header + header->size)
		return;
	memcpy(to, chain->entries, chain->count * sizeof(*to));
	end[-2] = PERF_SAMPLE_REGS_ABI_NONE;
	end[-1] = 0;
	*sample->chain += chain->count;
	header->size = (char *)end - (char *)header;
	header->misc &= ~OP_MISC_USER_CHAIN_CUT;
	header->misc |= chain->is_cut ? OP_MISC_USER_CHAIN_CUT : 0;
}

static void unwind_and_replace(void *context)
{
	struct unwinding *work = context;
	struct op_frame_state *state = &work->sample.state;
	const struct op_machine *machine = state->machine;
	size_t room = work->chain.room;
	enum op_walk_end end;

	/* Few rules need other registers than these, and restoring them all costs twice as much. */
	state->ignored = ~(1U << machine->sp | 1U << machine->pc | 1U << machine->fp |
			   1U << machine->second_fp | 1U << machine->link_register);
	end = unwind(work, work->sample.miss);
	if (end == OP_WALK_CUT) {
		state->ignored = 0;
		work->chain.count = 0;
		work->chain.room = room;
		work->chain.is_cut = false;
		end = unwind(work, NULL);
	}
	if (end == OP_WALK_WHOLE && run.method == OP_TABLE_ON)
		replace_copy(&work->sample, &work->chain);
}

static __attribute__((noinline)) void take_copy(struct op_sample_record *record)
{
	static struct unwinding work;
	struct copied_sample *sample = &work.sample;
	struct user_chain *chain = &work.chain;
	size_t kernel_frames;

	if (!parse(record, sample) || sample->user_start < *sample->chain)
		return;
	/* The depth counts the callers in the kernel and in user space together. */
	kernel_frames = sample->user_start - !!sample->user_start;
	chain->count = 0;
	chain->room = 0;
	if (kernel_frames <= run.depth && run.depth <= OP_MAX_DEPTH)
		chain->room = 1 + run.depth - kernel_frames;
	chain->is_cut = false;
	code_files_read(unwind_and_replace, &work);
	code_files_trim();
}

static inline bool is_for_us(const struct op_sample_record *sample)
{
	/* A sample without a copy ends with the copy's size, which is 0. */
	const __u64 *last_word = (const __u64 *)((char *)sample + sample->header.size) - 1;

	return run.method == OP_TABLE_ON ? sample->header.misc & OP_MISC_RULE_MISSING || *last_word :
					   run.method && sample->header.misc & OP_MISC_RULE_MISSING;
}

static void take_sample(struct stage *stage, struct op_sample_record *sample)
{
	if (is_for_us(sample))
		take_copy(sample);
	stage_pass_sample(stage, sample);
}

/* Passes on the samples between two copies in one call, if the next stage allows that. */
static void take_samples(struct stage *stage, void *samples, size_t size, unsigned int count)
{
	struct stage *next = stage->next_for_samples;
	char *first = samples, *at = first, *end = first + size;

	while (at < end) {
		for (count = 0; next->ops->take_samples && at < end && !is_for_us((void *)at); count++)
			at += ((struct perf_event_header *)at)->size;
		if (count) {
			next->ops->take_samples(next, first, at - first, count);
		} else {
			at += ((struct perf_event_header *)at)->size;
			take_sample(stage, (void *)first);
		}
		first = at;
	}
}

static void end_batch(struct stage *stage __attribute__((unused)))
{
	rule_writer_flush();
	lessons_end_batch();
}

static void flush(struct stage *stage __attribute__((unused)), bool all __attribute__((unused)))
{
	if (run.method)
		code_files_close_idle();
}

const struct stage_ops unwind_stage = {
	.begin = begin,
	.take_record = take_record,
	.take_sample = take_sample,
	.take_samples = take_samples,
	.end_batch = end_batch,
	.flush = flush,
};
