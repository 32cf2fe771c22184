// SPDX-License-Identifier: GPL-2.0
/* Functions with many kinds of frame, for the unwinder's fuzzer to damage. They never run. */

int outside(int value, void *memory)
{
	asm volatile("" : "+r"(value) : "r"(memory) : "memory");
	return value;
}

int leaf(int value)
{
	return value * 3 + 1;
}

long long pair(long long *values)
{
	values[1] = values[2];
	return *values;
}

int tail_call(int value)
{
	return value > 9 ? leaf(outside(value, 0)) : value;
}

int large_frame(int value, int (*callback)(int))
{
	char buffer[5000];

	return callback(outside(value, buffer)) + value;
}

int aligned_frame(int size)
{
	_Alignas(64) int aligned;

	return outside(size, __builtin_alloca(size)) + outside(size, &aligned);
}

double choice(int value, double weight)
{
	switch (value) {
	case 0:
		return weight * leaf(value);
	case 1:
		return weight + tail_call(value);
	case 2:
		return large_frame(value, leaf);
	case 3:
		return weight - aligned_frame(value);
	case 4:
		__builtin_trap();
	default:
		return weight;
	}
}

void _start(void)
{
	for (;;)
		choice(outside(0, 0), 2);
}

#ifdef __arm__
/* The system calls that return from a signal handler, and the one that ends a thread. */
asm("mov r7, #173; svc 0; mov r7, #119; svc 0; blx r3; mov r7, #1; svc 0");
#else
/* A signal frame, with a DW_CFA_val_expression for register 3 that uses each operation. */
asm(".cfi_startproc; .cfi_signal_frame; nop; .cfi_register 5, 6;"
	".cfi_escape 0x16, 3, 25, 0x92, 7, 0, 0x12, 0x13, 0x06, 0x08, 2, 0x1c, 0x32, 0x1e, 0x31, 0x21,"
	"0x31, 0x25, 0x31, 0x24, 0x23, 8, 0x77, 0, 0x2d, 0x31, 0x2a, 0x1a;"
	"nop; nop; ret; .cfi_endproc");
#endif
