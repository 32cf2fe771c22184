// SPDX-License-Identifier: GPL-2.0
/* A library that spends its time in a function whose name is lost by stripping. */
#include "selftests/workloads/workload.h"

void run(unsigned long instructions);

static __attribute__((noipa)) void WORK(unsigned long instructions)
{
	spin(instructions);
}

void run(unsigned long instructions)
{
	WORK(instructions);
}
