// SPDX-License-Identifier: GPL-2.0
/* Walks a copied stack from frame to frame, and decides where it can no longer be trusted. */
#include "tools/common/unwind/stack_walk.h"

void op_walk_start(struct op_walk *walk, const struct op_address_space *space,
		   const struct op_frame_state *state, size_t max_frames)
{
	const struct op_machine *machine = state->machine;

	*walk = (struct op_walk){
		.interrupted = true, .state = *state, .space = space, .frames_left = max_frames,
		.end = op_state_has_frame(state) ? OP_WALK_UNFINISHED : OP_WALK_CUT,
	};
	for (unsigned int i = 0; i <= machine->pc; i++)
		walk->state.registers[i] = op_wrap_to_word(machine, state->registers[i]);
	walk->state.stack_start = walk->state.registers[machine->sp];
}

static bool stop(struct op_walk *walk, enum op_walk_end end)
{
	walk->end = end;
	return false;
}

static bool returns_from_signal(const struct op_step *step)
{
	return step->kind == OP_STEP_SIGNAL_FRAME ||
	       (step->kind == OP_STEP_RULE && step->rule.signal);
}

/* Takes the current frame's step, which turns the registers into those of the next frame. */
static bool take_step(struct op_walk *walk)
{
	struct op_frame_state *state = &walk->state;
	const struct op_machine *machine = state->machine;
	/* The stack pointer has to rise, except in a leaf whose return address is in a register. */
	uint64_t lowest_sp = state->registers[machine->sp] +
			     !(walk->interrupted && machine->link_register);
	bool left;

	state->overran = false;
	if (walk->step->kind == OP_STEP_SIGNAL_FRAME) {
		state->known = (2ULL << machine->pc) - 1;
		left = machine->leave_signal_frame(state);
	} else {
		left = op_rule_apply(&walk->step->rule, state);
	}
	if (!left)
		return stop(walk, state->overran ? OP_WALK_COPY_ENDED : OP_WALK_CUT);
	walk->interrupted = returns_from_signal(walk->step);
	/* A signal handler may have run on another stack, so any stack pointer will do. */
	if (walk->interrupted)
		return true;
	if (machine->after_return)
		machine->after_return(state);
	return state->registers[machine->sp] >= lowest_sp || stop(walk, OP_WALK_CUT);
}

static void locate_frame(struct op_walk *walk)
{
	const struct op_machine *machine = walk->state.machine;
	struct op_location *location = &walk->location;
	uint64_t pc = walk->state.registers[machine->pc];
	uint64_t back = walk->interrupted ? pc & machine->mode_bit : OP_INTO_CALL;

	walk->space->locate(walk->space->context, pc - back, location);
	if (location->code && location->code->source.machine != machine)
		location->code = NULL;
	walk->place = location->address + back;
}

/* How many bits a signature takes depends on the kernel, so try each width of address. */
static void locate_signed_frame(struct op_walk *walk)
{
	const struct op_machine *machine = walk->state.machine;

	for (const uint8_t *width = machine->address_widths; *width && !walk->location.executable;
	     width++) {
		walk->state.registers[machine->pc] &= (1ULL << *width) - 1;
		locate_frame(walk);
	}
}

static const struct op_step *find_step(struct op_walk *walk)
{
	const struct op_machine *machine = walk->state.machine;
	struct op_code *code = walk->location.code;
	const struct op_step *step = NULL;

	if (code)
		step = op_code_step(code, walk->place, walk->interrupted);
	if (step && step->kind == OP_STEP_UNKNOWN && !step->has_table && !walk->interrupted &&
	    machine->guess_step) {
		walk->uncached_step = (struct op_step){ .kind = OP_STEP_GUESS };
		if (machine->guess_step(walk->space, &walk->location, &walk->state,
					&walk->uncached_step))
			return &walk->uncached_step;
	}
	if (step)
		return step;
	walk->uncached_step = (struct op_step){ .kind = OP_STEP_UNKNOWN };
	if (!code && machine->find_fileless_step)
		machine->find_fileless_step(walk->space, &walk->location, &walk->state,
					    walk->interrupted, &walk->uncached_step);
	/* Generated code has no tables, but most JITs keep frame pointers. */
	if (walk->uncached_step.kind == OP_STEP_UNKNOWN && walk->location.generated) {
		walk->uncached_step.kind = OP_STEP_RULE;
		op_rule_by_frame_pointer(&walk->uncached_step.rule, machine);
	}
	return &walk->uncached_step;
}

void op_walk_look_at(struct op_walk *walk, uint64_t pc, bool interrupted)
{
	walk->state.registers[walk->state.machine->pc] = pc;
	walk->state.stack.left = 0;
	walk->interrupted = interrupted;
	walk->end = OP_WALK_CUT;
	locate_frame(walk);
	walk->step = find_step(walk);
}

bool op_walk_next(struct op_walk *walk)
{
	const struct op_machine *machine = walk->state.machine;
	bool first = !walk->step, guessed = !first && walk->step->kind == OP_STEP_GUESS;

	if (walk->end || (!first && !take_step(walk)))
		return false;
	if (walk->space->skip_frames && !walk->interrupted && !guessed)
		walk->space->skip_frames(walk->space->context, &walk->state);
	locate_frame(walk);
	if (!walk->location.executable && !walk->interrupted && machine->address_widths)
		locate_signed_frame(walk);
	if (!walk->frames_left || (!first && !walk->location.executable))
		return stop(walk, OP_WALK_CUT);
	walk->frames_left--;
	walk->step = find_step(walk);
	if (walk->step->kind == OP_STEP_PAST_OUTERMOST)
		return stop(walk, OP_WALK_WHOLE);

	/* A signal handler returns to code that the kernel chose, which no call precedes. */
	walk->is_return_address = !walk->interrupted && !returns_from_signal(walk->step);
	walk->pc = walk->state.registers[machine->pc];
	if (!walk->is_return_address)
		walk->pc &= ~(uint64_t)machine->mode_bit;

	if (walk->step->kind == OP_STEP_OUTERMOST)
		walk->end = OP_WALK_WHOLE;
	else if (walk->step->kind == OP_STEP_NOT_A_CALLER || guessed)
		return stop(walk, OP_WALK_FALSE_CALLER);
	else if (walk->step->kind == OP_STEP_UNKNOWN)
		walk->end = OP_WALK_CUT;
	return true;
}
