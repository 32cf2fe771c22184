// SPDX-License-Identifier: GPL-2.0
/* Gives the unwinder a sample's registers, stack and mappings, and names the frames it finds. */
#include "tools/lib/profile/copied_stack.h"

#include "tools/common/unwind/stack_walk.h"
#include "tools/lib/profile/unwinding.h"

/* More than the largest copy holds in practice. It stops a loop of damaged signal frames. */
#define MAX_FRAMES	8192

struct sampled_process {
	struct op_profile *profile;
	const struct op_process *process;
};

static void locate(void *context, uint64_t address, struct op_location *location)
{
	const struct sampled_process *sampled = context;
	struct op_unwind_image *image = NULL;
	struct op_frame frame;

	op_profile_resolve(sampled->profile, sampled->process, address, false, &frame);
	if (frame.vaddr_known)
		image = op_unwinding_image(sampled->profile->unwinding, frame.image);
	*location = (struct op_location){
		.code = image ? &image->code : NULL,
		.address = frame.vaddr,
		.name = frame.image->path,
		.executable = op_is_code_map(frame.map),
		.vdso = frame.image->kind == OP_IMAGE_VDSO,
		.generated = frame.image->kind == OP_IMAGE_ANONYMOUS && op_is_code_map(frame.map),
	};
}

/* The module flags Thumb state in the sample. perf does not, so there the code has to tell. */
static bool is_in_thumb(struct op_profile *profile, const struct op_record *record, uint32_t pc)
{
	struct op_frame frame;

	if (record->event->backend)
		return record->misc & OP_MISC_USER_THUMB;
	op_profile_resolve(profile, record->thread->process, pc & ~1U, false, &frame);
	if (frame.symbol)
		return frame.symbol->thumb;
	return pc & 2 || (frame.image->binary && frame.image->binary->header.e_entry & 1);
}

/* Returns false if the sample is from a machine that cannot be unwound. */
static bool read_state(struct op_profile *profile, const struct op_record *record,
		       struct op_frame_state *state)
{
	const struct op_machine *machine =
		op_machine_of_task(profile->recording.arch ?: "",
				   record->sample.regs_abi == PERF_SAMPLE_REGS_ABI_64);
	uint64_t *pc;

	profile->unwinding->foreign += !machine;
	if (!machine)
		return false;
	*state = (struct op_frame_state){ .machine = machine, .stack = record->sample.stack };
	for (unsigned int i = 0; i <= machine->pc; i++) {
		if (op_sample_register(record, machine->perf_numbers[i], &state->registers[i]))
			state->known |= 1ULL << i;
	}
	pc = &state->registers[machine->pc];
	/* Older arm64 kernels give a 32-bit task's pc only under the 64-bit machine's number. */
	if (machine == &op_arm)
		op_sample_register(record, op_arm64.perf_numbers[op_arm64.pc], pc);
	if (machine->mode_bit && is_in_thumb(profile, record, *pc))
		*pc |= machine->mode_bit;
	return true;
}

/*
 * Counts the stack for the current frame's image. Returns that image if its lack of
 * unwind data is to blame, should the stack be cut here. A C library has a few functions
 * without tables; where the unwinder finds a rule for them, the user has nothing to rebuild.
 */
static struct op_unwind_image *count_frame(const struct op_walk *walk,
					   const struct op_process *process, uint64_t stack)
{
	struct op_unwind_image *image;

	if (!walk->location.code)
		return NULL;
	image = walk->location.code->source.context;
	image->stacks += image->last_stack != stack;
	image->last_stack = stack;
	if (walk->step->has_table || image->image->kind != OP_IMAGE_FILE)
		return NULL;
	if (walk->step->kind == OP_STEP_UNKNOWN ||
	    (walk->step->kind == OP_STEP_RULE && !walk->interrupted &&
	     (!image->code.has_tables || image->image == process->executable)))
		return image;
	return NULL;
}

bool op_unwind_copied_stack(struct op_profile *profile, const struct op_record *record,
			    struct op_stack *stack)
{
	const struct op_process *process = record->thread->process;
	struct sampled_process sampled = { profile, process };
	const struct op_address_space space = { &sampled, .locate = locate };
	struct op_unwinding *unwinding = profile->unwinding;
	/* The first user frame may be in the stack already, as the leaf or from the chain. */
	bool listed = !stack->frames.at[stack->frames.count - 1].kernel;
	struct op_unwind_image *to_blame = NULL;
	struct op_frame_state state;
	struct op_walk walk;

	if (stack->frames.count >= MAX_FRAMES || !read_state(profile, record, &state))
		return false;
	op_walk_start(&walk, &space, &state, MAX_FRAMES - stack->frames.count + listed);
	while (op_walk_next(&walk)) {
		/* simpleperf gives no user frames where the registers lie in no known mapping. */
		if (!listed && !walk.location.executable && !record->event->backend)
			return false;
		to_blame = count_frame(&walk, process, unwinding->stacks);
		if (listed)
			listed = false;
		else if (walk.is_return_address)
			op_profile_resolve_caller(profile, process, walk.pc, false,
						  &op_push(&stack->frames));
		else
			op_profile_resolve(profile, process, walk.pc, false,
					   &op_push(&stack->frames));
	}
	if (walk.end == OP_WALK_FALSE_CALLER)
		to_blame = count_frame(&walk, process, unwinding->stacks) ?: to_blame;
	if (to_blame && walk.end != OP_WALK_WHOLE && walk.end != OP_WALK_COPY_ENDED)
		to_blame->uncovered++;
	unwinding->too_large += walk.end == OP_WALK_COPY_ENDED;
	return walk.end == OP_WALK_WHOLE;
}
