// SPDX-License-Identifier: GPL-2.0
/*
 * Fuzzes the unwinder. The input's first byte chooses a build of unwound.c, and its first
 * part replaces that build's code and unwind tables. Its second part is 16-bit words: the
 * registers, in perf's order, and then the stack. The stack's words are also used as a
 * frame-pointer chain.
 */
#include <stdio.h>
#include <stdlib.h>

#include "selftests/fuzz/fuzz.h"
#include "tools/common/unwind/arm/arm_model.h"
#include "tools/lib/base/file.h"
#include "tools/lib/profile/profile.h"

/* seeds_unwind.py writes N.so and N.data for each build, with these addresses. */
#define BUILDS		7
#define CODE		0x10000
#define KERNEL_PAGES	0xffff0000
#define STACK		0x7f000000

#define REGISTERS	33
#define MAX_WORDS	256
#define PLACES		3
#define CALLERS		8
#define SCATTERED	64

struct build {
	struct op_contents file;
	size_t code_start, code_end;
	const struct op_machine *machine;
};

struct words {
	uint64_t at[MAX_WORDS];
	size_t count;
};

static const struct build *get_build(unsigned int number)
{
	static struct build builds[BUILDS];
	struct build *build = &builds[number];
	struct op_elf *elf;
	GElf_Shdr stubs;
	char path[16];

	if (build->machine)
		return build;
	snprintf(path, sizeof(path), "%u.so", number);
	build->file = op_read_file(path, 1);
	elf = op_elf_open(path);
	if (!elf || !op_elf_section(elf, ".plt", &stubs))
		abort();
	build->code_start = stubs.sh_offset;
	build->code_end = elf->segments.at[0].p_filesz;
	build->machine = op_machine_of_elf(elf->header.e_machine,
					   elf->header.e_ident[EI_CLASS] == ELFCLASS64);
	op_elf_close(elf);
	return build;
}

static void write_program(const struct build *build, struct bytes code)
{
	uint8_t *file = op_copy(build->file.data, build->file.size);

	memcpy(file + build->code_start, code.data,
	       op_min(code.size, build->code_end - build->code_start));
	write_bytes("program", (struct bytes){ file, build->file.size });
	free(file);
}

/* A word's top two bits choose a region and the rest is an offset, so most are valid pointers. */
static void read_words(struct bytes input, struct words *words)
{
	static const uint64_t bases[] = { CODE, STACK, KERNEL_PAGES, 0 };
	struct op_cursor cursor = op_cursor(input.data, input.size, false);

	for (words->count = 0; words->count < MAX_WORDS && (cursor.left || words->count < REGISTERS);) {
		uint16_t word = op_u16(&cursor);

		words->at[words->count++] = bases[word >> 14] + (word & 0x3fff);
	}
}

static void unwind(struct op_profile *profile, const struct op_record *sample, size_t most)
{
	struct op_stack stack = {};

	op_profile_stack(profile, sample, &stack);
	assert(stack.frames.count >= 1 && stack.frames.count <= most);
	assert(stack.frames.at[0].ip == sample->sample.ip);
	for (size_t i = 1; i < stack.frames.count; i++)
		assert(stack.frames.at[i].map);
	free(stack.frames.at);
}

static void unwind_both_ways(struct op_profile *profile, struct op_record sample,
			     const struct op_machine *machine, const struct words *words)
{
	size_t count = words->count - REGISTERS;
	uint8_t *stack = op_alloc(count, machine->word);

	for (size_t i = 0; i < count; i++)
		memcpy(stack + i * machine->word, &words->at[REGISTERS + i], machine->word);
	sample.sample.regs_abi = machine->word == 8 ? PERF_SAMPLE_REGS_ABI_64 :
						      PERF_SAMPLE_REGS_ABI_32;
	sample.sample.regs_mask = (1ULL << REGISTERS) - 1;
	sample.sample.regs = (struct op_words){ (const uint8_t *)words->at, REGISTERS };
	sample.sample.stack = op_cursor(stack, count * machine->word, false);
	unwind(profile, &sample, 8192);
	free(stack);

	sample.misc |= OP_MISC_USER_CHAIN_WALKED;
	sample.sample.regs.count = 0;
	sample.sample.chain = (struct op_words){ (const uint8_t *)(words->at + REGISTERS),
						 op_min(count, CALLERS) };
	unwind(profile, &sample, CALLERS + 1);
}

/*
 * Mutation seldom produces a rare encoding, so the ARM decoders are also given
 * pseudo-random words, seeded by the input.
 */
static void decode_scattered(const uint8_t *data, size_t size)
{
	struct op_arm_model model;
	uint64_t hash = 0;

	while (size--)
		hash = op_hash_mix(hash, *data++);
	op_arm_model_init(&model);
	for (int i = 0; i < SCATTERED; i++) {
		struct op_arm_instruction arm = {}, thumb = {};
		uint32_t word;

		hash = op_hash_mix(hash, i);
		word = hash;
		op_arm_decode_word(&arm, word, CODE);
		if (op_thumb_is_wide(word >> 16))
			op_thumb_decode_wide(&thumb, word, CODE + 1);
		else
			op_thumb_decode_narrow(&thumb, word >> 16, CODE + 1);
		op_arm_model_run(&model, &arm);
		op_arm_model_run(&model, &thumb);
	}
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed)
{
	return mutate_in_place(data, size, max_size, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct op_profile_options options = { .paths.root = "." };
	const struct build *build;
	struct op_profile *profile;
	struct op_record sample;
	struct op_error error;
	struct bytes input;
	struct words words;
	char path[16];
	uint64_t *pc;

	if (!size)
		return 0;
	decode_scattered(data, size);
	build = get_build(*data % BUILDS);
	input = (struct bytes){ data + 1, size - 1 };
	write_program(build, next_part(&input));
	read_words(input, &words);
	snprintf(path, sizeof(path), "%u.data", *data % BUILDS);
	profile = op_profile_open(path, &options, &error);
	if (!profile || op_profile_next_sample(profile, &sample) <= 0)
		abort();

	pc = &words.at[build->machine->perf_numbers[build->machine->pc]];
	if (*pc & build->machine->mode_bit) {
		sample.misc |= OP_MISC_USER_THUMB;
		--*pc;
	}
	for (int i = 0; i < PLACES; i++, *pc += 1 + build->machine->mode_bit) {
		words.at[REGISTERS - 1] = *pc;	/* where arm64 has it, for 32-bit tasks too */
		sample.sample.ip = *pc;
		unwind_both_ways(profile, sample, build->machine, &words);
	}
	while (op_profile_next_sample(profile, &sample) > 0)
		;
	op_profile_close(profile);
	return 0;
}
