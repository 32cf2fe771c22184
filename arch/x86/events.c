// SPDX-License-Identifier: GPL-2.0
/*
 * Intel's architectural events, and the AMD events that keep their code across
 * a line of families. Cycles are 0x3c on both: the AMD back end translates it.
 */
#include "driver/uapi/event_table.h"

static const struct op_event_desc timer_events[] = {
	OP_CYCLES("CPU_CLK_UNHALTED", 0x3c, "Nanoseconds, standing in for cycles"),
	OP_CYCLES("CPU_CYCLES", 0x3c, "Same as CPU_CLK_UNHALTED"),
	{ }
};

static const struct op_event_desc common_events[] = {
	OP_CYCLES("CPU_CLK_UNHALTED", 0x3c, "Core clock cycles outside halt"),
	OP_CYCLES("CPU_CYCLES", 0x3c, "Same as CPU_CLK_UNHALTED"),
	OP_INSTRUCTIONS("INST_RETIRED", 0xc0, "Instructions completed"),
	OP_INSTRUCTIONS("INSTRUCTIONS", 0xc0, "Same as INST_RETIRED"),
	{ }
};

static const struct op_event_desc intel_events[] = {
	OP_MASKED("UNHALTED_REFERENCE_CYCLES", 0x3c, 0x01, 0,
		  "Ticks of a fixed-rate clock outside halt"),
	OP_MASKED("REFERENCE_TSC_CYCLES", 0x00, 0x03, 0,
		  "Ticks of the time-stamp clock outside halt; needs its fixed counter"),
	OP_MASKED("LLC_MISSES", 0x2e, 0x41, 0, "Requests that miss the outermost cache"),
	OP_MASKED("CACHE_MISSES", 0x2e, 0x41, 0, "Requests that miss the outermost cache"),
	OP_MASKED("LLC_REFS", 0x2e, 0x4f, 0, "Requests that reach the outermost cache"),
	OP_MASKED("CACHE_REFERENCES", 0x2e, 0x4f, 0, "Requests that reach the outermost cache"),
	OP_EVENT("BR_INST_RETIRED", 0xc4, "Branches completed"),
	OP_EVENT("BRANCHES", 0xc4, "Branches completed"),
	OP_EVENT("BR_MISS_PRED_RETIRED", 0xc5, "Completed branches that were predicted wrongly"),
	OP_EVENT("BRANCH_MISSES", 0xc5, "Completed branches that were predicted wrongly"),
	{ }
};

static const struct op_event_desc amd_events[] = {
	OP_EVENT("RETIRED_UOPS", 0xc1, "Internal operations completed"),
	OP_EVENT("BR_INST_RETIRED", 0xc2, "Branches completed"),
	OP_EVENT("BRANCHES", 0xc2, "Branches completed"),
	OP_EVENT("BR_MISS_PRED_RETIRED", 0xc3, "Completed branches that were predicted wrongly"),
	OP_EVENT("BRANCH_MISSES", 0xc3, "Completed branches that were predicted wrongly"),
	OP_EVENT("BR_TAKEN_RETIRED", 0xc4, "Taken branches completed"),
	OP_EVENT("BR_TAKEN_MISS_PRED_RETIRED", 0xc5, "Taken branches that were predicted wrongly"),
	OP_EVENT("FAR_TRANSFERS_RETIRED", 0xc6, "Far jumps, system calls and interrupts"),
	{ }
};

/* Athlon to family 16h. */
static const struct op_event_desc amd_k7_events[] = {
	OP_EVENT("DATA_CACHE_ACCESSES", 0x40, "Look-ups in the level 1 data cache"),
	OP_EVENT("INSTRUCTION_CACHE_FETCHES", 0x80, "Look-ups in the instruction cache"),
	OP_EVENT("INSTRUCTION_CACHE_MISSES", 0x81, "Fetches that miss the instruction cache"),
	{ }
};

/* Families 0Fh to 15h; on 16h the level 2 cache has counters of its own. */
static const struct op_event_desc amd_l2_events[] = {
	OP_MASKED("L2_REQUESTS", 0x7d, 0x07, 0x07,
		  "Level 2 look-ups; mask 1 code, 2 data, 4 page walks"),
	OP_MASKED("CACHE_REFERENCES", 0x7d, 0x07, 0, "Requests to the level 2 cache"),
	OP_MASKED("L2_MISSES", 0x7e, 0x07, 0x07,
		  "Level 2 misses; mask 1 code, 2 data, 4 page walks"),
	OP_MASKED("CACHE_MISSES", 0x7e, 0x07, 0, "Requests that miss the level 2 cache"),
	{ }
};

static const struct op_event_desc amd_zen_events[] = {
	OP_MASKED("DTLB_MISSES", 0x45, 0xff, 0xff,
		  "Level 1 data TLB misses; mask 0xf0 keeps page walks only"),
	OP_MASKED("L2_REQUESTS", 0x60, 0xff, 0xff, "Requests to the level 2 cache"),
	OP_MASKED("CACHE_REFERENCES", 0x60, 0xff, 0, "Requests to the level 2 cache"),
	OP_MASKED("L2_MISSES", 0x64, 0x09, 0x09, "Level 2 misses; mask 1 code, 8 data"),
	OP_MASKED("CACHE_MISSES", 0x64, 0x09, 0, "Requests that miss the level 2 cache"),
	OP_EVENT("ITLB_MISS_L2_HIT", 0x84, "Fetches that miss only the level 1 TLB"),
	OP_EVENT("RETURNS_RETIRED", 0xc8, "Near returns completed"),
	OP_EVENT("RETURNS_MISS_PRED_RETIRED", 0xc9, "Near returns that were predicted wrongly"),
	OP_EVENT("BR_INDIRECT_MISS_PRED_RETIRED", 0xca,
		 "Indirect branches that were predicted wrongly"),
	{ }
};

#define INTEL	{ common_events, intel_events }
#define AMD_K7	{ common_events, amd_events, amd_k7_events }
#define AMD_K8	{ common_events, amd_events, amd_k7_events, amd_l2_events }
#define AMD_ZEN	{ common_events, amd_events, amd_zen_events }

const struct op_cpu_desc op_x86_cpus[] = {
	{ "timer", "No counters", 1, true, { timer_events } },
	{ "i386/arch_perfmon", "Intel architectural perfmon", 4, false, INTEL },
	{ "i386/core_i7", "Intel Core i7", 4, false, INTEL },
	{ "i386/core_2", "Intel Core 2", 2, false, INTEL },
	{ "i386/atom", "Intel Atom", 2, false, INTEL },
	{ "i386/core", "Intel Core Solo or Duo", 2, false, INTEL },
	{ "i386/athlon", "AMD Athlon", 4, false, AMD_K7 },
	{ "x86-64/hammer", "AMD family 0Fh", 4, false, AMD_K8 },
	{ "x86-64/family10", "AMD family 10h", 4, false, AMD_K8 },
	{ "x86-64/family11h", "AMD family 11h", 4, false, AMD_K8 },
	{ "x86-64/family12h", "AMD family 12h", 4, false, AMD_K8 },
	{ "x86-64/family14h", "AMD family 14h", 4, false, AMD_K7 },
	{ "x86-64/family15h", "AMD family 15h", 6, false, AMD_K8 },
	{ "x86-64/family16h", "AMD family 16h", 4, false, AMD_K7 },
	{ "x86-64/family17h", "AMD family 17h (Zen, Zen 2)", 6, false, AMD_ZEN },
	{ "x86-64/family19h", "AMD family 19h (Zen 3, Zen 4)", 6, false, AMD_ZEN },
	{ "x86-64/family1ah", "AMD family 1Ah (Zen 5)", 6, false, AMD_ZEN },
	{ "x86-64/amd-generic", "AMD", 4, false, { common_events, amd_events } },
	{ "x86-64/generic", "x86, through perf", 2, false, { common_events } },
	{ }
};
