// SPDX-License-Identifier: GPL-2.0
/*
 * Fuzzes what the recorder does with a sampled program: it reads the ELF file, indexes its
 * symbols, and teaches the module the rules of its functions. The input is a 16-bit file offset,
 * near which the samples fall, and then the whole file.
 */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "selftests/fuzz/fuzz.h"
#include "tools/common/elf_image.h"
#include "tools/device/module/oprofilefs.h"
#include "tools/device/os/proc_maps.h"
#include "tools/device/unwind/code_file.h"
#include "tools/device/unwind/rule_writer.h"

/* The lowest address at which Linux usually maps anything. */
#define MAPPED_AT	0x1000
#define PLACES		40

static struct bytes program;
static int rules_fd = -1;

/* The program stands in for the vdso, since the sanitizer would not guard a mapped file's end. */
const void *vdso_of_mapping(const struct op_mmap2_record *map __attribute__((unused)), size_t *size)
{
	*size = program.size;
	return program.data;
}

int fs_try_open_unwind_rules(void)
{
	rules_fd = memfd_create("unwind_rules", 0);
	return rules_fd;
}

static void locate(void *context, uint64_t address, struct op_location *location)
{
	code_file_locate(context, 1, address, location);
	location->vdso = false;
}

static void teach(const struct op_machine *machine, uint64_t first)
{
	static uint32_t epoch;
	union {
		struct op_mmap2_record map;
		char room[sizeof(struct op_mmap2_record) + sizeof("[vdso]")];
	} record = {};
	struct code_mapping mapping = { .start = MAPPED_AT, .length = program.size };
	const struct op_address_space space = { &mapping, .locate = locate };
	struct op_walk walk;

	memcpy(record.map.name, "[vdso]", sizeof("[vdso]"));
	mapping.file = code_file_get(&record.map);
	op_walk_start(&walk, &space, &(struct op_frame_state){ .machine = machine }, 1);
	for (unsigned int i = 0; i < PLACES; i++) {
		/* A new epoch each time, or the writer would skip a function that it has taught. */
		const struct lesson lesson = { .pid = 1, .epoch = ++epoch, .missed = 1 };

		op_walk_look_at(&walk, MAPPED_AT + first + i / 2, i % 2);
		rule_writer_add(&walk, &lesson);
	}
	rule_writer_flush();
	code_files_close();
	code_file_put(mapping.file);
}

/* One rule that op_rule_cache_add() refuses would end table unwinding for all processes. */
static void check_rules(const struct op_machine *machine)
{
	struct op_unwind_rule rule;

	lseek(rules_fd, 0, SEEK_SET);
	while (read(rules_fd, &rule, sizeof(rule)) == sizeof(rule)) {
		assert(rule.step.kind < OP_RULE_KINDS);
		assert(rule.block && rule.block % OP_RULE_BLOCK == 0);
		assert(machine->word == 8 || rule.block <= UINT32_MAX);
	}
	if (ftruncate(rules_fd, 0) || lseek(rules_fd, 0, SEEK_SET))
		abort();
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed)
{
	return mutate_in_place(data, size, max_size, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct op_cursor input = op_cursor(data, size, false);
	uint16_t offset = op_u16(&input);
	const struct op_machine *machine;
	struct elf_image image;

	program = (struct bytes){ input.at, input.left };
	if (!elf_image_open(&image, program.data, program.size))
		return 0;
	machine = op_machine_of_elf(image.header.e_machine, image.is_64_bit);
	if (!machine)
		return 0;
	rule_writer_open();
	teach(machine, offset);
	check_rules(machine);
	return 0;
}
