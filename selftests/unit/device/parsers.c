// SPDX-License-Identifier: GPL-2.0
/* The parsers of event specifications, sizes and the settings file. */
#include "kselftest_harness.h"

#include "tools/device/os/text.h"
#include "tools/device/session/settings_file.h"

static int parse(const char *cpu_type, const char *spec, struct event *event)
{
	return event_parse(cpu_find(cpu_type), spec, event);
}

TEST(untidy_event_equals_tidy_one)
{
	struct event tidy, untidy;

	ASSERT_EQ(0, parse("i386/core_2", "LLC_MISSES:4096:0x41:0:1", &tidy));
	ASSERT_EQ(0, parse("i386/core_2", "\xef\xbb\xbf llc_Misses : 0x1000 :: 0\r\n", &untidy));
	EXPECT_EQ(0, memcmp(&tidy, &untidy, sizeof(tidy)));
	EXPECT_EQ(0x2e, tidy.code);
	EXPECT_EQ(4096, tidy.count);
}

TEST(bad_events_are_refused)
{
	static const char *const specs[] = {
		"", ":", "CPU_CYCLES:0", "CPU_CYCLES:-5", "CPU_CYCLES:12x", "CPU_CYCLES:4294967296",
		"CPU_CYCLES:9000:1", "CPU_CYCLES:9000:0:0:0", "CPU_CYCLES:9000:0:1:1:1", "r", "r100",
		"L2_CACH_MISS",
	};
	struct event event;

	for (size_t i = 0; i < ARRAY_SIZE(specs); i++)
		EXPECT_EQ(-1, parse("arm/armv7-ca9", specs[i], &event));
	EXPECT_EQ(0, parse("arm/armv7", "L2_CACH_MISS", &event));
}

TEST(raw_x86_codes_are_laid_out_as_perfs)
{
	struct event event;

	ASSERT_EQ(0, parse("x86-64/family17h", "r10184412e", &event));
	EXPECT_EQ(0x12e, event.code);
	EXPECT_EQ(0x41, event.unit_mask);
	EXPECT_EQ(0x01840000, event.extra);
}

TEST(intel_code_is_refused_on_amd)
{
	const char *spec = "BR_INST_RETIRED:196:1:60000:0:1:1";
	struct event event;
	unsigned int slot;

	EXPECT_EQ(-1, event_parse_slot(cpu_find("x86-64/family10"), spec, &event, &slot));
	ASSERT_EQ(0, event_parse_slot(cpu_find("i386/core_i7"), spec, &event, &slot));
	EXPECT_EQ(1, slot);
}

TEST(every_cpu_has_cycles_and_instructions)
{
	const struct op_cpu_desc *lists[] = { op_arm_cpus, op_x86_cpus };
	struct event event;

	for (size_t i = 0; i < ARRAY_SIZE(lists); i++) {
		for (const struct op_cpu_desc *cpu = lists[i]; cpu->cpu_type; cpu++) {
			ASSERT_EQ(0, event_parse(cpu, "CPU_CYCLES", &event));
			EXPECT_EQ(i ? 0x3c : 0xff, event.code);
			EXPECT_EQ(cpu_has_counters(cpu), !event_parse(cpu, "INSTRUCTIONS", &event));
		}
	}
}

TEST(sizes)
{
	uint64_t bytes;

	ASSERT_TRUE(parse_size("5GiB", &bytes));
	EXPECT_EQ(5ULL << 30, bytes);
	EXPECT_FALSE(parse_size("-1", &bytes));
	EXPECT_FALSE(parse_size("1Mx", &bytes));
	EXPECT_FALSE(parse_size("99999999999999G", &bytes));
}

TEST(untidy_settings_survive_a_round_trip)
{
	static const char text[] = "\xef\xbb\xbfsession_dir = /a b/\xc3\xa9\r\n\r\n# note\n"
				   " CHOSEN_EVENTS_0=CPU_CYCLES:9000 \r\nSeparate_Cpu=1\nCALLGRAPH=0x10";
	static struct settings first, second;
	char path[] = "/tmp/daemonrc.XXXXXX";
	int fd = mkstemp(path);

	ASSERT_EQ(strlen(text), write(fd, text, strlen(text)));
	EXPECT_EQ(0, settings_load(&first, path));
	EXPECT_EQ(0, settings_save(&first, path));
	EXPECT_EQ(0, settings_load(&second, path));
	unlink(path);
	EXPECT_STREQ("/a b/\xc3\xa9", second.session_dir);
	EXPECT_STREQ("CPU_CYCLES:9000", second.events[0]);
	EXPECT_STREQ("cpu", second.separate);
	EXPECT_EQ(16, second.callgraph);
}

static int load(struct settings *settings, const char *text)
{
	FILE *file = fopen("daemonrc", "w");

	fputs(text, file);
	fclose(file);
	return settings_load(settings, "daemonrc");
}

TEST(remarks_and_quotes_are_no_part_of_a_value)
{
	static struct settings first, second;

	ASSERT_EQ(0, load(&first, "SESSION_DIR=/a#b  # checked\nVMLINUX='/c #d' # old\nUNWIND=\"fp\""));
	ASSERT_EQ(0, settings_save(&first, "daemonrc"));
	ASSERT_EQ(0, settings_load(&second, "daemonrc"));
	EXPECT_STREQ("/a#b", second.session_dir);
	EXPECT_STREQ("/c #d", second.vmlinux);
	EXPECT_STREQ("fp", second.unwind);
	EXPECT_EQ(-1, load(&first, "SESSION_DIR=\"/a"));
	EXPECT_EQ(-1, load(&first, "TIMER=no"));
}

TEST(odd_values_are_stored_as_they_are_or_refused)
{
	static struct settings first, second, third;

	ASSERT_EQ(0, load(&first, "CHOSEN_EVENTS_0=CPU_CYCLES,0,'a,b#"));
	ASSERT_EQ(0, settings_save(&first, "daemonrc"));
	ASSERT_EQ(0, settings_load(&second, "daemonrc"));
	ASSERT_EQ(4, second.event_count);
	EXPECT_STREQ("0", second.events[1]);
	EXPECT_STREQ("'a", second.events[2]);
	ASSERT_EQ(0, load(&third, "SESSION_DIR=/a /"));
	EXPECT_EQ(-1, settings_save(&third, "daemonrc"));
}

TEST_HARNESS_MAIN
