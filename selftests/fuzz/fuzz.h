/* SPDX-License-Identifier: GPL-2.0 */
/* What the fuzzers share. Each keeps its files in the working directory. */
#ifndef OPROFILE_SELFTESTS_FUZZ_H
#define OPROFILE_SELFTESTS_FUZZ_H

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

struct bytes {
	const uint8_t *data;
	size_t size;
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed);

/* An input that stands for several files has "\n--8<--\n" between them. A missing one is empty. */
struct bytes next_part(struct bytes *input);
void write_bytes(const char *path, struct bytes content);
/* A mutator for inputs that hold code. */
size_t mutate_in_place(uint8_t *data, size_t size, size_t max_size, unsigned int seed);
/* The same lines as an editor on Windows and a careless typist leave them. The caller frees it. */
char *untidy(const char *text, const char *separators);

#endif /* OPROFILE_SELFTESTS_FUZZ_H */
