/* SPDX-License-Identifier: GPL-2.0 */
/*
 * All that the unwinder knows about an instruction set: one ops table for each machine.
 *
 * To add a machine, fill a table in a folder of its own, declare it here, and list it
 * in machine_list.c.
 */
#ifndef OPROFILE_COMMON_UNWIND_MACHINE_H
#define OPROFILE_COMMON_UNWIND_MACHINE_H

#include <stdbool.h>
#include <stdint.h>

/* The most registers that any machine has in its table. They go by op_register_number(). */
#define OP_REGISTERS	17

struct op_address_space;
struct op_code;
struct op_frame_state;
struct op_location;
struct op_rule;
struct op_rule_sink;
struct op_step;

enum op_transfer_kind {
	OP_NO_TRANSFER,
	OP_DIRECT_CALL,
	OP_INDIRECT_CALL,
	OP_DIRECT_JUMP,
};

/* An instruction, decoded only far enough to tell whether it is a call or a jump. */
struct op_transfer {
	enum op_transfer_kind kind;
	unsigned int size;		/* in bytes; never 0 */
	uint64_t target;		/* the place that a direct transfer goes to */
};

/* What the frame pointer register holds at some instruction of a function. */
enum op_frame_pointer {
	OP_FP_WALKABLE,		/* this function's frame, in a layout that the module follows */
	OP_FP_UNSET,		/* the function has not set it, so it may still be a caller's */
	OP_FP_UNWALKABLE,	/* this function's frame, in another layout: GCC's Thumb code */
};

/* Takes @count consecutive places. */
typedef void op_places_found(void *context, uint64_t first, unsigned int count);

/*
 * Two terms recur throughout the unwinder.
 *
 * A "place" is a code address with the machine's mode_bit included, as in a return
 * address. On ARM it is odd in Thumb code; on x86 it is just the address.
 *
 * A frame is "interrupted" if a sample or a signal stopped it, which can happen at
 * any instruction. Every other frame waits for a call to return, and its place is
 * the return address.
 */
struct op_machine {
	unsigned int elf_machine;	/* EM_* */
	unsigned int word;		/* the size of an address, in bytes */
	unsigned int sp, fp, pc;	/* register numbers; pc is the highest */
	/* The DWARF number of register 0. No rule needs those below it. */
	unsigned int first_register;
	/* For each register, its number in the machine's asm/perf_regs.h. */
	uint8_t perf_numbers[OP_REGISTERS];
	/* The bit of a place that selects the instruction set, or 0. */
	unsigned int mode_bit;
	/* A call puts the return address in a register, so a leaf may use no stack at all. */
	unsigned int link_register;	/* or 0 */
	unsigned int second_fp;		/* the frame pointer of the other instruction set, or 0 */
	/* The sizes that a call can have, in the order in which to try them. 0 ends the list. */
	const uint8_t *call_sizes;

	/* Whether a task is of this machine, given "uname -m" and the width of its registers. */
	bool (*matches)(const char *uname, bool is_64_bit);
	/* Decodes the bytes at @place. The caller may not know that an instruction starts there. */
	struct op_transfer (*transfer_at)(const struct op_code *code, uint64_t place);
	/* Works out how to leave a frame at @place. @step is zeroed; the result is cached. */
	void (*find_step)(const struct op_code *code, uint64_t place, bool interrupted,
			  struct op_step *step);
	/* For checking a chain that the module walked by frame pointers. */
	enum op_frame_pointer (*frame_pointer_at)(const struct op_code *code, uint64_t place,
						  bool interrupted);

	/* The rest is optional. */

	/* Gives @sink the rules of the whole function at @place. Returns false if it cannot. */
	bool (*describe_function)(const struct op_code *code, uint64_t place, bool interrupted,
				  const struct op_rule_sink *sink);
	/*
	 * Where a return address can have a signature in its upper bits: the widths that an
	 * address space can have, the widest first. 0 ends the list.
	 */
	const uint8_t *address_widths;
	/* Whether the link register holds the return address at an interrupted @place. */
	bool (*returns_by_link)(const struct op_code *code, uint64_t place);

	/*
	 * Given the rule of an interrupted @place, reports nearby places whose frame and stack
	 * pointers and return address the same rule gives. It need not find them all.
	 */
	void (*find_places_of_rule)(const struct op_code *code, uint64_t place,
				    const struct op_rule *rule, op_places_found *found,
				    void *context);
	/* Like find_step(), for code that the kernel maps with no file. It is not cached. */
	void (*find_fileless_step)(const struct op_address_space *space,
				   const struct op_location *location, struct op_frame_state *state,
				   bool interrupted, struct op_step *step);
	/*
	 * For a frame that waits for a call and whose step is unknown: looks at the stack,
	 * and sets the rule of an OP_STEP_GUESS. It is not cached.
	 */
	bool (*guess_step)(const struct op_address_space *space, const struct op_location *location,
			   struct op_frame_state *state, struct op_step *step);
	/* Carries out OP_STEP_SIGNAL_FRAME: loads all registers from the frame at the sp. */
	bool (*leave_signal_frame)(struct op_frame_state *state);
	/* Adjusts the caller's registers after a rule has undone a call. */
	void (*after_return)(struct op_frame_state *state);

	/* An unwind table in a format of the machine's own: the PT_* of its segment, or 0. */
	uint32_t table_segment;
	bool (*table_rule)(const struct op_code *code, uint64_t address, struct op_rule *rule);
	/* False if the table is empty, or only lists functions that cannot be unwound. */
	bool (*table_has_rules)(const struct op_code *code);
};

extern const struct op_machine op_arm, op_arm64, op_i386, op_x86_64;

/* The result is OP_REGISTERS or more for a register that is not tracked. */
static inline uint64_t op_register_number(const struct op_machine *machine, uint64_t dwarf_number)
{
	return dwarf_number - machine->first_register;
}

/* Both return NULL for a machine that cannot be unwound. */
const struct op_machine *op_machine_of_elf(unsigned int elf_machine, bool is_64_bit);
const struct op_machine *op_machine_of_task(const char *uname, bool is_64_bit);

#endif /* OPROFILE_COMMON_UNWIND_MACHINE_H */
