// SPDX-License-Identifier: GPL-2.0
/*
 * generated [REWRITES]: calls through code in anonymous memory that keeps a frame pointer, as a
 * JIT's does. With REWRITES, it writes the page that often, and makes it executable only between.
 */
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#include "selftests/workloads/workload.h"

#ifdef __arm__
/* push {fp, lr}; mov fp, sp; sub sp, sp, #64; blx r0; mov sp, fp; pop {fp, pc} */
static const uint32_t call_argument[] = {
	0xe92d4800, 0xe1a0b00d, 0xe24dd040, 0xe12fff30, 0xe1a0d00b, 0xe8bd8800,
};
#elif defined(__aarch64__)
/* stp x29, x30, [sp, #-16]!; mov x29, sp; blr x0; ldp x29, x30, [sp], #16; ret */
static const uint32_t call_argument[] = { 0xa9bf7bfd, 0x910003fd, 0xd63f0000, 0xa8c17bfd, 0xd65f03c0 };
#else
/* push %rbp; mov %rsp, %rbp; sub $64, %rsp; call *%rdi; leave; ret */
static const uint8_t call_argument[] = {
	0x55, 0x48, 0x89, 0xe5, 0x48, 0x83, 0xec, 0x40, 0xff, 0xd7, 0xc9, 0xc3,
};
#endif

static unsigned long rounds;

WORKER static void callback(void)
{
	spin(120 * MILLION / rounds);
}

int main(int argc, char **argv)
{
	char *code = mmap(NULL, 4096, PROT_READ | PROT_WRITE | PROT_EXEC,
			  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (code == MAP_FAILED)
		err(1, "mmap");
	rounds = argc > 1 ? positive_number(argv[1]) : 1;
	for (unsigned long round = 0; round < rounds; round++) {
		if (round && mprotect(code, 4096, PROT_READ | PROT_WRITE))
			err(1, "mprotect");
		memcpy(code, call_argument, sizeof(call_argument));
		__builtin___clear_cache(code, code + sizeof(call_argument));
		if (round && mprotect(code, 4096, PROT_READ | PROT_EXEC))
			err(1, "mprotect");
		((void (*)(void (*)(void)))code)(callback);
	}
	return 0;
}
