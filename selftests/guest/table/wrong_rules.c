// SPDX-License-Identifier: GPL-2.0
/*
 * Plays a recorder that answers the module with random rules. The harness fails the boot on any
 * kernel report, so these tests check only that the handler did use the rules.
 */
#include "driver/uapi/unwind_rules.h"
#include "selftests/guest/buffer/capture.h"

#define ROUNDS	300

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

static void answer(int rules, const struct op_rule_miss *miss)
{
	struct op_unwind_rule rule = {
		miss->place / OP_RULE_BLOCK * OP_RULE_BLOCK, getpid(), miss->epoch,
		{ { ~0U, ~0U }, { ~0U, ~0U } },
		{ random_formula(), random_formula(), random_formula(), random_formula(),
		  random() % 2 ? OP_RULE_STEP : random() % OP_RULE_KINDS },
	};

	/* The module has a quick path for steps that load from a frame of fixed size. */
	if (!(random() % 3)) {
		rule.step.sp = (rule.step.sp & ~15) | OP_RULE_SP;
		rule.step.pc = (rule.step.pc & ~15) | OP_RULE_SP | OP_FORMULA_LOAD;
		rule.step.fp = 0;
		rule.step.second_fp = 0;
	}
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

TEST_F_TIMEOUT(buffer, random_rules_harm_nothing, 250)
{
	int rules = open_rules();

	control("backtrace_depth", "32");
	control("stack_size", "256");
	control("table_unwind", "1");
	open_buffer(O_NONBLOCK);
	control("enable", "1");
	answer_misses(rules, sizeof(struct op_stream_header));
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
