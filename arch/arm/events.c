// SPDX-License-Identifier: GPL-2.0
/*
 * The events of ARM11, ARMv7 and ARMv8 cores, with the codes of Arm's technical
 * reference manuals. Android's name for an event comes before Arm's own.
 */
#include "driver/uapi/event_table.h"

#define ARM_CYCLES \
	OP_CYCLES("CPU_CYCLES", 0xff, "Processor clock cycles")

#define V7_INSTRUCTIONS \
	OP_INSTRUCTIONS("INSTR_EXECUTED", 0x08, "Instructions completed"), \
	OP_INSTRUCTIONS("INSTRUCTIONS", 0x08, "Same as INSTR_EXECUTED"), \
	OP_INSTRUCTIONS("INST_RETIRED", 0x08, "Same as INSTR_EXECUTED")

#define V7_RETURNS \
	OP_EVENT("PC_PROC_RETURN", 0x0e, "Returns from functions"), \
	OP_EVENT("BR_RETURN_RETIRED", 0x0e, "Same as PC_PROC_RETURN")

static const struct op_event_desc timer_events[] = {
	OP_CYCLES("CPU_CYCLES", 0xff, "Nanoseconds, standing in for cycles"),
	{ }
};

static const struct op_event_desc arm11_events[] = {
	ARM_CYCLES,
	OP_EVENT("IFU_IFETCH_MISS", 0x00, "Fetches that miss the instruction cache"),
	OP_EVENT("CYCLES_IFU_MEM_STALL", 0x01, "Cycles spent waiting for an instruction"),
	OP_EVENT("CYCLES_DATA_STALL", 0x02, "Cycles spent waiting for an operand"),
	OP_EVENT("ITLB_MISS", 0x03, "Fetches that miss the micro-TLB"),
	OP_EVENT("DTLB_MISS", 0x04, "Loads and stores that miss the micro-TLB"),
	OP_EVENT("BR_INST_EXECUTED", 0x05, "Branches, taken or not"),
	OP_EVENT("BRANCHES", 0x05, "Branches, taken or not"),
	OP_EVENT("BR_INST_MISS_PRED", 0x06, "Branches that were predicted wrongly"),
	OP_EVENT("BRANCH_MISSES", 0x06, "Branches that were predicted wrongly"),
	OP_INSTRUCTIONS("INSN_EXECUTED", 0x07, "Instructions completed"),
	OP_INSTRUCTIONS("INSTRUCTIONS", 0x07, "Same as INSN_EXECUTED"),
	OP_EVENT("DCACHE_ACCESS", 0x09, "Loads and stores to cacheable memory"),
	OP_EVENT("CACHE_REFERENCES", 0x09, "Loads and stores to cacheable memory"),
	OP_EVENT("DCACHE_ACCESS_ALL", 0x0a, "Loads and stores, cacheable or not"),
	OP_EVENT("DCACHE_MISS", 0x0b, "Loads and stores that miss the data cache"),
	OP_EVENT("CACHE_MISSES", 0x0b, "Loads and stores that miss the data cache"),
	OP_EVENT("DCACHE_WB", 0x0c, "Half lines written back from the data cache"),
	OP_EVENT("PC_CHANGE", 0x0d, "Writes to the PC that keep the processor mode"),
	OP_EVENT("TLB_MISS", 0x0f, "Look-ups that miss the main TLB"),
	OP_EVENT("EXP_EXTERNAL", 0x10, "Loads and stores that leave the core"),
	OP_EVENT("LSU_STALL", 0x11, "Cycles spent waiting for room in the load-store queue"),
	OP_EVENT("WRITE_DRAIN", 0x12, "Forced drains of the write buffer"),
	OP_EVENT("ETMEXTOUT0", 0x20, "Cycles with trace output 0 raised"),
	OP_EVENT("ETMEXTOUT1", 0x21, "Cycles with trace output 1 raised"),
	OP_EVENT("ETMEXTOUT_BOTH", 0x22, "Trace outputs 0 and 1, added together"),
	OP_EVENT("PROC_CALL", 0x23, "Calls (ARM1176)"),
	OP_EVENT("PROC_RETURN", 0x24, "Returns (ARM1176)"),
	OP_EVENT("PROC_RETURN_PRED", 0x25, "Returns that were predicted rightly (ARM1176)"),
	OP_EVENT("PROC_RETURN_MISS_PRED", 0x26, "Returns that were predicted wrongly (ARM1176)"),
	{ }
};

/* What every Cortex-A core has. */
static const struct op_event_desc v7_events[] = {
	ARM_CYCLES,
	OP_EVENT("PMNC_SW_INCR", 0x00, "Writes to the software increment register"),
	OP_EVENT("SW_INCR", 0x00, "Same as PMNC_SW_INCR"),
	OP_EVENT("IFETCH_MISS", 0x01, "Fetches that refill the level 1 instruction cache"),
	OP_EVENT("L1I_CACHE_REFILL", 0x01, "Same as IFETCH_MISS"),
	OP_EVENT("ITLB_MISS", 0x02, "Fetches that refill the level 1 TLB"),
	OP_EVENT("L1I_TLB_REFILL", 0x02, "Same as ITLB_MISS"),
	OP_EVENT("DCACHE_REFILL", 0x03, "Loads and stores that refill the level 1 data cache"),
	OP_EVENT("L1D_CACHE_REFILL", 0x03, "Same as DCACHE_REFILL"),
	OP_EVENT("CACHE_MISSES", 0x03, "Loads and stores that refill the level 1 data cache"),
	OP_EVENT("DCACHE_ACCESS", 0x04, "Look-ups in the level 1 data cache"),
	OP_EVENT("L1D_CACHE", 0x04, "Same as DCACHE_ACCESS"),
	OP_EVENT("CACHE_REFERENCES", 0x04, "Look-ups in the level 1 data cache"),
	OP_EVENT("DTLB_REFILL", 0x05, "Loads and stores that refill the level 1 TLB"),
	OP_EVENT("L1D_TLB_REFILL", 0x05, "Same as DTLB_REFILL"),
	OP_EVENT("EXC_TAKEN", 0x09, "Entries to exception handlers"),
	OP_EVENT("EXC_EXECUTED", 0x0a, "Returns from exception handlers"),
	OP_EVENT("EXC_RETURN", 0x0a, "Same as EXC_EXECUTED"),
	OP_EVENT("CID_WRITE", 0x0b, "Writes to CONTEXTIDR"),
	OP_EVENT("CID_WRITE_RETIRED", 0x0b, "Same as CID_WRITE"),
	OP_EVENT("PC_BRANCH_MIS_PRED", 0x10, "Branches predicted wrongly or not at all"),
	OP_EVENT("BR_MIS_PRED", 0x10, "Same as PC_BRANCH_MIS_PRED"),
	OP_EVENT("BRANCH_MISSES", 0x10, "Branches predicted wrongly or not at all"),
	OP_EVENT("CLOCK_CYCLES", 0x11, "Clock cycles, on an event counter"),
	OP_EVENT("PC_BRANCH_MIS_USED", 0x12, "Branches of a kind that the core predicts"),
	OP_EVENT("BR_PRED", 0x12, "Same as PC_BRANCH_MIS_USED"),
	{ }
};

/* Retired instructions by class. Cortex-A15 and A17 have only speculative counts of these. */
static const struct op_event_desc v7_retired_events[] = {
	OP_EVENT("DREAD", 0x06, "Loads completed"),
	OP_EVENT("LD_RETIRED", 0x06, "Same as DREAD"),
	OP_EVENT("DWRITE", 0x07, "Stores completed"),
	OP_EVENT("ST_RETIRED", 0x07, "Same as DWRITE"),
	OP_EVENT("PC_WRITE", 0x0c, "Instructions that changed the flow of control"),
	OP_EVENT("PC_WRITE_RETIRED", 0x0c, "Same as PC_WRITE"),
	OP_EVENT("BRANCHES", 0x0c, "Instructions that changed the flow of control"),
	OP_EVENT("PC_IMM_BRANCH", 0x0d, "Branches to a fixed target, taken or not"),
	OP_EVENT("BR_IMMED_RETIRED", 0x0d, "Same as PC_IMM_BRANCH"),
	OP_EVENT("UNALIGNED_ACCESS", 0x0f, "Loads and stores at an unaligned address"),
	OP_EVENT("UNALIGNED_LDST_RETIRED", 0x0f, "Same as UNALIGNED_ACCESS"),
	{ }
};

static const struct op_event_desc pmuv2_events[] = {
	OP_EVENT("MEM_ACCESS", 0x13, "Reads and writes of data memory"),
	OP_EVENT("L1I_CACHE", 0x14, "Look-ups in the level 1 instruction cache"),
	OP_EVENT("L1D_CACHE_WB", 0x15, "Lines written back from the level 1 data cache"),
	OP_EVENT("L2D_CACHE", 0x16, "Look-ups in the level 2 cache"),
	OP_EVENT("L2D_CACHE_REFILL", 0x17, "Refills of the level 2 cache"),
	OP_EVENT("L2D_CACHE_WB", 0x18, "Lines written back from the level 2 cache"),
	OP_EVENT("BUS_ACCESS", 0x19, "Transfers on the external bus"),
	OP_EVENT("BUS_CYCLES", 0x1d, "Cycles of the external bus"),
	{ }
};

static const struct op_event_desc v7_generic_events[] = {
	V7_INSTRUCTIONS,
	V7_RETURNS,
	{ }
};

static const struct op_event_desc a5_events[] = {
	OP_EVENT("PREFETCH_LINEFILL", 0xc2, "Lines that the prefetcher filled"),
	OP_EVENT("PREFETCH_LINEFILL_DROP", 0xc3, "Line fills that the prefetcher gave up"),
	{ }
};

static const struct op_event_desc a7_events[] = {
	V7_INSTRUCTIONS,
	V7_RETURNS,
	OP_EVENT("BUS_ACCESS_RD", 0x60, "Reads on the external bus"),
	OP_EVENT("BUS_ACCESS_WR", 0x61, "Writes on the external bus"),
	OP_EVENT("EXC_IRQ", 0x86, "Interrupts taken"),
	OP_EVENT("EXC_FIQ", 0x87, "Fast interrupts taken"),
	OP_EVENT("EXT_MEM_REQ", 0xc0, "Requests to external memory"),
	OP_EVENT("EXT_MEM_REQ_NC", 0xc1, "Uncached requests to external memory"),
	OP_EVENT("PREFETCH_LINEFILL", 0xc2, "Lines that the prefetcher filled"),
	OP_EVENT("PREFETCH_LINEFILL_DROP", 0xc3, "Line fills that the prefetcher gave up"),
	OP_EVENT("READ_ALLOC_ENTER", 0xc4, "Switches to allocating lines on reads only"),
	OP_EVENT("READ_ALLOC", 0xc5, "Time spent allocating lines on reads only"),
	{ }
};

static const struct op_event_desc a8_events[] = {
	OP_EVENT("WRITE_BUFFER_FULL", 0x40, "Cycles with no room in the write buffer"),
	OP_EVENT("L2_STORE_MERGED", 0x41, "Stores that level 2 combined with another"),
	OP_EVENT("L2_STORE_BUFF", 0x42, "Bufferable stores sent to level 2"),
	OP_EVENT("L2_ACCESS", 0x43, "Look-ups in the level 2 cache"),
	OP_EVENT("L2_CACH_MISS", 0x44, "Cacheable look-ups that miss level 2"),
	OP_EVENT("AXI_READ_CYCLES", 0x45, "Read transfers on the AXI bus"),
	OP_EVENT("AXI_WRITE_CYCLES", 0x46, "Write transfers on the AXI bus"),
	OP_EVENT("MEMORY_REPLAY", 0x47, "Memory operations that had to be reissued"),
	OP_EVENT("UNALIGNED_ACCESS_REPLAY", 0x48, "Reissues caused by an unaligned address"),
	OP_EVENT("L1_DATA_MISS", 0x49, "Level 1 data misses caused by a wrong way hash"),
	OP_EVENT("L1_INST_MISS", 0x4a, "Level 1 fetch misses caused by a wrong way hash"),
	OP_EVENT("L1_DATA_COLORING", 0x4b, "Level 1 data look-ups that meet a page colour alias"),
	OP_EVENT("L1_NEON_DATA", 0x4c, "NEON loads and stores served by level 1"),
	OP_EVENT("L1_NEON_CACH_DATA", 0x4d, "Cacheable NEON look-ups in level 1"),
	OP_EVENT("L2_NEON", 0x4e, "NEON look-ups in level 2"),
	OP_EVENT("L2_NEON_HIT", 0x4f, "NEON loads and stores served by level 2"),
	OP_EVENT("L1_INST", 0x50, "Fetches from the level 1 instruction cache"),
	OP_EVENT("PC_RETURN_MIS_PRED", 0x51, "Returns whose target was predicted wrongly"),
	OP_EVENT("PC_BRANCH_FAILED", 0x52, "Branches whose direction was predicted wrongly"),
	OP_EVENT("PC_BRANCH_TAKEN", 0x53, "Branches that were predicted as taken"),
	OP_EVENT("PC_BRANCH_EXECUTED", 0x54, "Predictable branches that were taken"),
	OP_EVENT("OP_EXECUTED", 0x55, "Operations issued; one instruction can be several"),
	OP_EVENT("CYCLES_INST_STALL", 0x56, "Cycles with nothing to issue"),
	OP_EVENT("CYCLES_INST", 0x57, "Instructions issued"),
	OP_EVENT("CYCLES_NEON_DATA_STALL", 0x58, "Cycles spent waiting for a value from NEON"),
	OP_EVENT("CYCLES_NEON_INST_STALL", 0x59, "Cycles spent waiting for room in NEON's queues"),
	OP_EVENT("NEON_CYCLES", 0x5a, "Cycles with both NEON and the integer core busy"),
	OP_EVENT("PMU0_EVENTS", 0x70, "Pulses on external input 0"),
	OP_EVENT("PMU1_EVENTS", 0x71, "Pulses on external input 1"),
	OP_EVENT("PMU_EVENTS", 0x72, "Pulses on external inputs 0 and 1, added together"),
	{ }
};

/* Cortex-A9 lacks the common events 0x08 and 0x0e. Its 0x68 and 0x6e come nearest. */
static const struct op_event_desc a9_events[] = {
	OP_EVENT("JAVA_BYTECODE", 0x40, "Java bytecodes decoded"),
	OP_EVENT("JAVA_SW_BYTECODE", 0x41, "Java bytecodes left to software"),
	OP_EVENT("JAZELLE_BRANCH", 0x42, "Backward branches in Jazelle state"),
	OP_EVENT("COHERENT_LINEFILL_MISS", 0x50, "Line fills that no other core could serve"),
	OP_EVENT("COHERENT_LINEFILL_HIT", 0x51, "Line fills that another core served"),
	OP_EVENT("ICACHE_STALL", 0x60, "Cycles spent waiting for the instruction cache"),
	OP_EVENT("DCACHE_STALL", 0x61, "Cycles spent waiting for the data cache"),
	OP_EVENT("MAIN_TLB_STALL", 0x62, "Cycles spent waiting for a page table walk"),
	OP_EVENT("STREX_PASS", 0x63, "Exclusive stores that succeeded"),
	OP_EVENT("STREX_FAIL", 0x64, "Exclusive stores that failed"),
	OP_EVENT("DATA_EVICT", 0x65, "Data lines evicted by a fill"),
	OP_EVENT("ISSUE_NO_DISPATCH", 0x66, "Cycles in which nothing was dispatched"),
	OP_EVENT("ISSUE_EMPTY", 0x67, "Cycles with an empty issue stage"),
	OP_INSTRUCTIONS("INSTRUCTIONS", 0x68, "Instructions renamed, speculative ones included"),
	OP_EVENT("DATA_LINEFILL", 0x69, "Data lines filled from the bus"),
	OP_EVENT("PREFETCH_LINEFILL", 0x6a, "Lines that the prefetcher filled"),
	OP_EVENT("PREFETCH_HIT", 0x6b, "Hits in lines that the prefetcher follows"),
	OP_EVENT("PREDICTABLE_RETURN", 0x6e, "Returns of a kind that the core predicts"),
	OP_EVENT("MAIN_UNIT_INST", 0x70, "Instructions in the main execution unit"),
	OP_EVENT("SECOND_UNIT_INST", 0x71, "Instructions in the second execution unit"),
	OP_EVENT("LDST_INST", 0x72, "Instructions in the load-store unit"),
	OP_EVENT("FP_INST", 0x73, "Floating-point instructions renamed"),
	OP_EVENT("NEON_INST", 0x74, "NEON instructions renamed"),
	{ }
};

static const struct op_event_desc a15_a17_events[] = {
	V7_INSTRUCTIONS,
	OP_EVENT("INST_SPEC", 0x1b, "Instructions started, speculative ones included"),
	OP_EVENT("TTBR_WRITE_RETIRED", 0x1c, "Writes to a translation table base register"),
	OP_EVENT("L1D_CACHE_RD", 0x40, "Level 1 data look-ups for loads"),
	OP_EVENT("L1D_CACHE_WR", 0x41, "Level 1 data look-ups for stores"),
	OP_EVENT("L2D_CACHE_RD", 0x50, "Level 2 look-ups for reads"),
	OP_EVENT("L2D_CACHE_WR", 0x51, "Level 2 look-ups for writes"),
	OP_EVENT("PC_WRITE_SPEC", 0x76, "Changes of flow, speculative ones included"),
	OP_EVENT("BRANCHES", 0x76, "Changes of flow, speculative ones included"),
	{ }
};

static const struct op_event_desc a15_events[] = {
	OP_EVENT("MEMORY_ERROR", 0x1a, "Parity and ECC errors in the core's memories"),
	OP_EVENT("L1D_CACHE_REFILL_RD", 0x42, "Level 1 data refills for loads"),
	OP_EVENT("L1D_CACHE_REFILL_WR", 0x43, "Level 1 data refills for stores"),
	OP_EVENT("L1D_CACHE_WB_VICTIM", 0x46, "Level 1 write-backs that make room"),
	OP_EVENT("L1D_CACHE_WB_CLEAN", 0x47, "Level 1 write-backs for cleaning or coherency"),
	OP_EVENT("L1D_CACHE_INVAL", 0x48, "Level 1 data lines invalidated"),
	OP_EVENT("L1D_TLB_REFILL_RD", 0x4c, "Level 1 TLB refills for loads"),
	OP_EVENT("L1D_TLB_REFILL_WR", 0x4d, "Level 1 TLB refills for stores"),
	OP_EVENT("L2D_CACHE_REFILL_RD", 0x52, "Level 2 refills for reads"),
	OP_EVENT("L2D_CACHE_REFILL_WR", 0x53, "Level 2 refills for writes"),
	OP_EVENT("BUS_ACCESS_RD", 0x60, "Reads on the external bus"),
	OP_EVENT("BUS_ACCESS_WR", 0x61, "Writes on the external bus"),
	OP_EVENT("MEM_ACCESS_RD", 0x66, "Reads of data memory"),
	OP_EVENT("MEM_ACCESS_WR", 0x67, "Writes of data memory"),
	OP_EVENT("UNALIGNED_LDST_SPEC", 0x6a, "Unaligned loads and stores started"),
	OP_EVENT("LDREX_SPEC", 0x6c, "Exclusive loads started"),
	OP_EVENT("STREX_PASS_SPEC", 0x6d, "Exclusive stores that succeeded"),
	OP_EVENT("STREX_FAIL_SPEC", 0x6e, "Exclusive stores that failed"),
	OP_EVENT("LD_SPEC", 0x70, "Loads started"),
	OP_EVENT("ST_SPEC", 0x71, "Stores started"),
	OP_EVENT("DP_SPEC", 0x73, "Integer instructions started"),
	OP_EVENT("ASE_SPEC", 0x74, "NEON instructions started"),
	OP_EVENT("VFP_SPEC", 0x75, "Floating-point instructions started"),
	OP_EVENT("BR_IMMED_SPEC", 0x78, "Branches to a fixed target started"),
	OP_EVENT("BR_RETURN_SPEC", 0x79, "Returns started"),
	OP_EVENT("BR_INDIRECT_SPEC", 0x7a, "Branches through a register started"),
	OP_EVENT("ISB_SPEC", 0x7c, "ISB barriers started"),
	OP_EVENT("DSB_SPEC", 0x7d, "DSB barriers started"),
	OP_EVENT("DMB_SPEC", 0x7e, "DMB barriers started"),
	{ }
};

/* The common events that came with ARMv8. A core's PMCEID registers say which it has. */
static const struct op_event_desc v8_events[] = {
	OP_EVENT("BR_RETIRED", 0x21, "Branches completed, taken or not"),
	OP_EVENT("BR_MIS_PRED_RETIRED", 0x22, "Completed branches that were predicted wrongly"),
	OP_EVENT("STALL_FRONTEND", 0x23, "Cycles with no instruction to issue"),
	OP_EVENT("STALL_BACKEND", 0x24, "Cycles in which the core could accept no instruction"),
	OP_EVENT("L1D_TLB", 0x25, "Look-ups in the level 1 data TLB"),
	OP_EVENT("L1I_TLB", 0x26, "Look-ups in the level 1 instruction TLB"),
	OP_EVENT("L3D_CACHE_REFILL", 0x2a, "Refills of the level 3 cache"),
	OP_EVENT("L3D_CACHE", 0x2b, "Look-ups in the level 3 cache"),
	OP_EVENT("L2D_TLB_REFILL", 0x2d, "Refills of the level 2 TLB"),
	OP_EVENT("L2D_TLB", 0x2f, "Look-ups in the level 2 TLB"),
	OP_EVENT("DTLB_WALK", 0x34, "Loads and stores that walk the page tables"),
	OP_EVENT("ITLB_WALK", 0x35, "Fetches that walk the page tables"),
	OP_EVENT("LL_CACHE_RD", 0x36, "Reads of the last-level cache"),
	OP_EVENT("LL_CACHE_MISS_RD", 0x37, "Reads that miss the last-level cache"),
	{ }
};

static const struct op_event_desc a53_events[] = {
	OP_EVENT("BUS_ACCESS_RD", 0x60, "Reads on the external bus"),
	OP_EVENT("BUS_ACCESS_WR", 0x61, "Writes on the external bus"),
	OP_EVENT("EXC_IRQ", 0x86, "Interrupts taken"),
	OP_EVENT("EXT_MEM_REQ", 0xc0, "Requests to external memory"),
	OP_EVENT("EXT_MEM_REQ_NC", 0xc1, "Uncached requests to external memory"),
	OP_EVENT("PREFETCH_LINEFILL", 0xc2, "Lines that the prefetcher filled"),
	OP_EVENT("STALL_SB_FULL", 0xc7, "Stores that wait for room in the store buffer"),
	OP_EVENT("BR_COND", 0xc9, "Conditional branches"),
	OP_EVENT("BR_COND_MISPRED", 0xcc, "Conditional branches that were predicted wrongly"),
	OP_EVENT("IC_DEP_STALL", 0xe1, "Cycles spent waiting for the instruction cache"),
	OP_EVENT("AGU_DEP_STALL", 0xe5, "Cycles in which a load or store waits for its address"),
	OP_EVENT("SIMD_DEP_STALL", 0xe6, "Cycles spent waiting for a NEON or floating-point result"),
	OP_EVENT("LD_DEP_STALL", 0xe7, "Cycles spent waiting for a load that missed"),
	OP_EVENT("ST_DEP_STALL", 0xe8, "Cycles spent waiting for a store"),
	{ }
};

/* For a core that only perf knows. Its codes are unknown, but perf translates these two events. */
static const struct op_event_desc perf_events[] = {
	OP_CYCLES("CPU_CYCLES", 0xff, "Core clock cycles"),
	OP_INSTRUCTIONS("INSTRUCTIONS", 0x08, "Instructions completed"),
	{ }
};

const struct op_cpu_desc op_arm_cpus[] = {
	{ "timer", "No counters", 1, true, { timer_events } },
	{ "arm/armv6", "ARM11", 3, true, { arm11_events } },
	{ "arm/armv7", "ARM Cortex-A8", 5, true,
	  { v7_events, v7_generic_events, v7_retired_events, a8_events } },
	{ "arm/armv7-ca5", "ARM Cortex-A5", 3, false,
	  { v7_events, v7_generic_events, v7_retired_events, a5_events } },
	{ "arm/armv7-ca7", "ARM Cortex-A7", 5, false,
	  { v7_events, v7_retired_events, pmuv2_events, a7_events } },
	{ "arm/armv7-ca9", "ARM Cortex-A9", 7, false,
	  { v7_events, v7_retired_events, a9_events } },
	{ "arm/armv7-ca15", "ARM Cortex-A15", 7, false,
	  { v7_events, a15_a17_events, pmuv2_events, a15_events } },
	{ "arm/armv7-ca17", "ARM Cortex-A17", 7, false,
	  { v7_events, a15_a17_events, pmuv2_events } },
	{ "arm/generic", "ARM, through perf", 2, false, { perf_events } },
	{ "arm/armv7-generic", "ARMv7", 5, false,
	  { v7_events, v7_generic_events, v7_retired_events, pmuv2_events } },
	{ "arm/armv8-ca53", "ARM Cortex-A53", 7, false,
	  { v7_events, v7_generic_events, v7_retired_events, pmuv2_events, a53_events } },
	{ "arm/armv8-ca55", "ARM Cortex-A55", 7, false,
	  { v7_events, a15_a17_events, v7_retired_events, pmuv2_events, v8_events } },
	{ "arm/armv8-ca57", "ARM Cortex-A57", 7, false,
	  { v7_events, a15_a17_events, pmuv2_events, a15_events } },
	{ "arm/armv8-ca72", "ARM Cortex-A72", 7, false,
	  { v7_events, a15_a17_events, pmuv2_events, a15_events } },
	{ "arm/armv8-ca76", "ARM Cortex-A76", 7, false,
	  { v7_events, a15_a17_events, pmuv2_events, a15_events, v8_events } },
	{ "arm/armv8-generic", "ARMv8", 7, false,
	  { v7_events, v7_generic_events, v7_retired_events, pmuv2_events, v8_events } },
	{ }
};
