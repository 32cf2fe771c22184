/* SPDX-License-Identifier: GPL-2.0 */
/* The operations that the ops tables of i386 and x86-64 share. */
#ifndef OPROFILE_COMMON_UNWIND_X86_CODE_H
#define OPROFILE_COMMON_UNWIND_X86_CODE_H

#include "tools/common/unwind/object_code.h"

extern const uint8_t op_x86_call_sizes[];

/* Whether "uname -m" names an x86 kernel of either width. */
bool op_x86_is_kernel(const char *uname);
struct op_transfer op_x86_transfer_at(const struct op_code *code, uint64_t address);
void op_x86_find_step(const struct op_code *code, uint64_t address, bool interrupted,
		      struct op_step *step);
enum op_frame_pointer op_x86_frame_pointer_at(const struct op_code *code, uint64_t address,
					      bool interrupted);
bool op_x86_guess_step(const struct op_address_space *space, const struct op_location *location,
		       struct op_frame_state *state, struct op_step *step);
/* Loads each register from the stack: its element of @words counts words from @address. */
bool op_x86_load_registers(struct op_frame_state *state, uint64_t address, const uint8_t *words);
/* Sets the rule for a frame that holds only its return address and @pushed bytes since. */
void op_x86_return_rule(struct op_rule *rule, const struct op_machine *machine, int pushed);

#endif /* OPROFILE_COMMON_UNWIND_X86_CODE_H */
