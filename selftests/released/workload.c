// SPDX-License-Identifier: GPL-2.0
/*
 * The program that the pinned recordings profile. It uses no C library, so that the fixtures are
 * small and hold only our own code. It has a recursion, an inlined function, a function with
 * two callers, and some time in the kernel.
 */
#include <asm/unistd.h>

#define NOINLINE __attribute__((noipa))

static volatile unsigned long sink;

static NOINLINE void system_call(long number)
{
#ifdef __arm__
	asm volatile("mov ip, r7; mov r7, %0; mov r0, #0; svc #0; mov r7, ip"
		     : : "r"(number) : "r0", "ip", "memory");
#else
	asm volatile("syscall" : "+a"(number) : "D"(0) : "rcx", "r11", "memory");
#endif
}

static inline unsigned long mix(unsigned long value)
{
	return value * 33 ^ value >> 3;
}

static NOINLINE void leaf(unsigned long rounds)
{
	while (rounds--)
		sink = mix(sink) + rounds;
}

static NOINLINE void heavy(unsigned int depth)
{
	if (depth)
		heavy(depth - 1);
	leaf(100000);
}

static NOINLINE void light(void)
{
	for (unsigned int i = 0; i < 100000; i++)
		sink += i;
	leaf(50000);
}

static NOINLINE void enter_kernel(void)
{
	for (unsigned int i = 0; i < 2000; i++)
		system_call(__NR_getppid);
}

void run(void)
{
	for (unsigned int i = 0; i < 20; i++) {
		heavy(2);
		light();
		enter_kernel();
	}
	system_call(__NR_exit);
}

/* The entry point is marked as the outermost frame, as it is in a C library. */
#ifdef __arm__
asm(".text; .globl _start; .type _start, %function; _start: .fnstart; .cantunwind;"
	"mov fp, #0; mov lr, #0; bl run; udf #0; .fnend; .size _start, . - _start");

/* The unwind tables refer to these routines of libgcc, which only C++ exceptions would call. */
void __aeabi_unwind_cpp_pr0(void)
{
}

void __aeabi_unwind_cpp_pr1(void)
{
}
#else
asm(".text; .globl _start; .type _start, @function; _start: .cfi_startproc; .cfi_undefined rip;"
	"xor %ebp, %ebp; call run; hlt; .cfi_endproc; .size _start, . - _start");
#endif
