// SPDX-License-Identifier: GPL-2.0
/* A program with inlined calls at several depths, both in a leaf and in its caller. */
#define INLINED	static inline __attribute__((always_inline))

static volatile unsigned long sink;

INLINED void store(unsigned long value)
{
	sink += value;
}

INLINED void mix(unsigned long value)
{
	store(value);
	sink *= 3;
	store(value + 1);
}

static __attribute__((noinline)) void work(unsigned long count)
{
	while (count--)
		mix(count);
}

INLINED void dispatch(void)
{
	work(sink);
	sink--;
}

int main(void)
{
	dispatch();
	return 0;
}
