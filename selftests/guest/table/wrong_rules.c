// SPDX-License-Identifier: GPL-2.0
/*
 * Plays a recorder that answers the module with wrong rules. The harness fails the boot on any
 * kernel report, so these tests check mainly that the handler did use the rules.
 */
#include <sys/mman.h>

#include "driver/uapi/unwind_rules.h"
#include "selftests/guest/buffer/capture.h"

#define ROUNDS		300
/* Spans several pages, and is still small enough for the module's quick path. */
#define LARGE_FRAME	32768
#define FALSE_CALLER	0x10000000

static int open_rules(void)
{
	return open("unwind_rules", O_WRONLY);
}

/* Most offsets are small, so that walks get somewhere. */
static int random_formula(void)
{
	long offset = random() % 4 ? random() % 64 * 4 : mrand48();

	return (int)((unsigned long)offset << OP_FORMULA_OFFSET_SHIFT | random() % 16);
}

static struct op_rule_step random_step(const struct op_rule_miss *miss)
{
	struct op_rule_step step = {
		random_formula(), random_formula(), random_formula(), random_formula(),
		random() % 2 ? OP_RULE_STEP : random() % OP_RULE_KINDS,
	};

	/* The module has a quick path for steps that load from a frame of fixed size. */
	if (!(random() % 3)) {
		step.sp = (step.sp & ~15) | OP_RULE_SP;
		step.pc = (step.pc & ~15) | OP_RULE_SP | OP_FORMULA_LOAD;
		step.fp = 0;
		step.second_fp = 0;
	}
	return step;
}

/* Takes the caller from LARGE_FRAME bytes up the stack, and ends the stack at FALSE_CALLER. */
static struct op_rule_step large_step(const struct op_rule_miss *miss)
{
	if (miss->place == FALSE_CALLER)
		return (struct op_rule_step){ .kind = OP_RULE_OUTERMOST };
	return (struct op_rule_step){
		.sp = (LARGE_FRAME + 16) << OP_FORMULA_OFFSET_SHIFT | OP_RULE_SP,
		.pc = LARGE_FRAME << OP_FORMULA_OFFSET_SHIFT | OP_RULE_SP | OP_FORMULA_LOAD,
	};
}

static struct op_rule_step (*choose_step)(const struct op_rule_miss *miss);

static void answer(int rules, const struct op_rule_miss *miss)
{
	struct op_unwind_rule rule = {
		miss->place / OP_RULE_BLOCK * OP_RULE_BLOCK, getpid(), miss->epoch,
		{ { ~0U, ~0U }, { ~0U, ~0U } }, choose_step(miss),
	};

	if (write(rules, &rule, sizeof(rule)) != sizeof(rule))
		err(1, "unwind_rules");
}

/* Reads all that has come, and answers each miss of this process. */
static void answer_misses(int rules, size_t skipped)
{
	capture.size = 0;
	control("dump", "1");
	drain(ANY_SIZE);
	for (size_t at = skipped; at < capture.size;) {
		const struct op_sample_record *sample = (const void *)(capture.bytes + at);

		at += sample->header.size;
		if (sample->header.type == PERF_RECORD_SAMPLE && sample->pid == (__u32)getpid() &&
		    sample->header.misc & OP_MISC_RULE_MISSING)
			answer(rules, (const struct op_rule_miss *)(capture.bytes + at) - 1);
	}
}

/* Returns the open file of rules. */
static int start_unwinding(void)
{
	int rules = open_rules();

	control("backtrace_depth", "32");
	control("stack_size", "256");
	control("table_unwind", "1");
	open_buffer(O_NONBLOCK);
	control("enable", "1");
	answer_misses(rules, sizeof(struct op_stream_header));
	return rules;
}

TEST_F_TIMEOUT(buffer, random_rules_harm_nothing, 250)
{
	int rules;

	choose_step = random_step;
	rules = start_unwinding();
	for (int round = 0; round < ROUNDS; round++) {
		spin(2 * MILLION);
		answer_misses(rules, 0);
		/* Closing the file frees the cache while the handler may be using it. */
		if (round % 4 == 3) {
			close(rules);
			rules = open_rules();
		}
	}
	EXPECT_LT(0, get_number("stats/cpu0/unwind_rule_hit"));
	EXPECT_LT(0, get_number("stats/cpu0/unwind_rule_miss"));
}

/* One copy of the loop, so that the same rules apply each time. */
static WORKER void work(void)
{
	spin(5 * MILLION);
}

TEST_F(buffer, a_stack_page_that_cannot_be_read_ends_the_walk)
{
	unsigned long stack[2 * LARGE_FRAME / sizeof(long)], hits, misses;
	size_t page = getpagesize(), size = sizeof(stack) - page;
	void *pages = (char *)stack + page - (uintptr_t)stack % page;
	int rules;

	for (size_t i = 0; i < ARRAY_SIZE(stack); i++)
		stack[i] = FALSE_CALLER;
	ASSERT_EQ(0, mprotect(pages, size, PROT_READ));
	choose_step = large_step;
	rules = start_unwinding();
	for (int round = 0; round < 5; round++) {
		work();
		answer_misses(rules, 0);
	}
	hits = get_number("stats/cpu0/unwind_rule_hit");
	work();
	EXPECT_LT(hits, get_number("stats/cpu0/unwind_rule_hit"));

	ASSERT_EQ(0, mprotect(pages, size, PROT_NONE));
	hits = get_number("stats/cpu0/unwind_rule_hit");
	misses = get_number("stats/cpu0/unwind_rule_miss");
	work();
	EXPECT_EQ(hits, get_number("stats/cpu0/unwind_rule_hit"));
	EXPECT_LT(misses, get_number("stats/cpu0/unwind_rule_miss"));
	ASSERT_EQ(0, mprotect(pages, size, PROT_READ | PROT_WRITE));
}

TEST_F(buffer, the_cache_takes_any_number_of_rules)
{
	static struct op_unwind_rule many[40000];
	int rules = open_rules();

	for (size_t i = 0; i < ARRAY_SIZE(many); i++)
		many[i] = (struct op_unwind_rule){ OP_RULE_BLOCK * (1 + i / 2), .step.sp = (int)i };
	EXPECT_EQ(sizeof(many), write(rules, many, sizeof(many)));
}

TEST_F(buffer, malformed_rules_are_refused)
{
	const struct op_unwind_rule malformed[] = {
		{ 0 }, { OP_RULE_BLOCK + 2 }, { OP_RULE_BLOCK, .step.kind = OP_RULE_KINDS },
	};
	int rules = open_rules();

	for (size_t i = 0; i < ARRAY_SIZE(malformed); i++)
		EXPECT_EQ(EINVAL, write(rules, &malformed[i], sizeof(*malformed)) < 0 ? errno : 0);
	EXPECT_EQ(EINVAL, write(rules, "1\n", 2) < 0 ? errno : 0);
	EXPECT_EQ(EBUSY, open_rules() < 0 ? errno : 0);
}

TEST_HARNESS_MAIN
