// SPDX-License-Identifier: GPL-2.0
/* Calls through code in anonymous memory that keeps a frame pointer, as a JIT's does. */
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

WORKER static void callback(void)
{
	spin(60 * MILLION);
}

int main(void)
{
	char *code = mmap(NULL, 4096, PROT_READ | PROT_WRITE | PROT_EXEC,
			  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (code == MAP_FAILED)
		err(1, "mmap");
	memcpy(code, call_argument, sizeof(call_argument));
	__builtin___clear_cache(code, code + sizeof(call_argument));
	((void (*)(void (*)(void)))code)(callback);
	return 0;
}
