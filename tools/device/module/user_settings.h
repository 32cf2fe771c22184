/* SPDX-License-Identifier: GPL-2.0 */
/* The settings that a user can choose, as options of opcontrol, operf and oprofiled. */
#ifndef OPROFILE_DEVICE_USER_SETTINGS_H
#define OPROFILE_DEVICE_USER_SETTINGS_H

#include <getopt.h>
#include <limits.h>

#include "driver/uapi/unwind_rules.h"
#include "tools/device/module/event_spec.h"

#define DEFAULT_SESSION_DIR	"/var/lib/oprofile"
#define DEFAULT_DEPTH		127
#define SETTING_WORD_MAX	64
#define KERNEL_RANGE_REMARK	"--kernel-range has no effect: the module knows the range"

enum setting {
	SETTING_FIRST = 0x100,
	SET_SESSION_DIR = SETTING_FIRST,
	SET_EVENT,
	SET_TIMER,
	SET_BACKEND,
	SET_CALLGRAPH,
	SET_UNWIND,
	SET_STACK_SIZE,
	SET_BUFFER_SIZE,
	SET_BUFFER_WATERSHED,
	SET_CPU_BUFFER_SIZE,
	SET_IMAGE,
	SET_SEPARATE,
	SET_VMLINUX,
	SET_KERNEL_RANGE,
	SET_MAX_SIZE,
	SET_AGGREGATE,
	SET_COMPRESS,
	SET_FREQUENCY,
	SET_OFF_CPU,
	SET_KEEP,
	SET_NO_VMLINUX,
	SETTING_END,	/* a program's own options start here */
};

#define RECORDER_OPTIONS \
	{ "session-dir", required_argument, NULL, SET_SESSION_DIR }, \
	{ "image", required_argument, NULL, SET_IMAGE }, \
	{ "vmlinux", required_argument, NULL, SET_VMLINUX }, \
	{ "no-vmlinux", no_argument, NULL, SET_NO_VMLINUX }, \
	{ "kernel-range", required_argument, NULL, SET_KERNEL_RANGE }, \
	{ "separate", required_argument, NULL, SET_SEPARATE }, \
	{ "max-size", required_argument, NULL, SET_MAX_SIZE }, \
	{ "keep", required_argument, NULL, SET_KEEP }, \
	{ "compress", optional_argument, NULL, SET_COMPRESS }, \
	{ "aggregate", required_argument, NULL, SET_AGGREGATE }

#define SAMPLING_OPTIONS \
	{ "event", required_argument, NULL, SET_EVENT }, \
	{ "frequency", required_argument, NULL, SET_FREQUENCY }, \
	{ "timer", no_argument, NULL, SET_TIMER }, \
	{ "backend", required_argument, NULL, SET_BACKEND }, \
	{ "callgraph", required_argument, NULL, SET_CALLGRAPH }, \
	{ "off-cpu", optional_argument, NULL, SET_OFF_CPU }, \
	{ "unwind", required_argument, NULL, SET_UNWIND }, \
	{ "stack-size", required_argument, NULL, SET_STACK_SIZE }, \
	{ "buffer-size", required_argument, NULL, SET_BUFFER_SIZE }, \
	{ "buffer-watershed", required_argument, NULL, SET_BUFFER_WATERSHED }, \
	{ "cpu-buffer-size", required_argument, NULL, SET_CPU_BUFFER_SIZE }

#define RECORDER_HELP \
	"      --image=PATH,...|all  keep only processes that run or load these files\n" \
	"      --max-size=BYTES      end the recording at this size; K, M and G work\n" \
	"      --keep=SECONDS        hold only the last SECONDS, in memory, until they are saved\n" \
	"  -z, --compress[=0|1]      compress the recording, and trim its copy of kallsyms\n" \
	"      --aggregate=SECONDS   merge equal samples within windows of this length\n" \
	"      --separate=LIST       note lib,kernel,thread,cpu (or all, none) for reports\n" \
	"      --vmlinux=FILE        note the kernel image for reports\n" \
	"      --no-vmlinux          note none; the kernel's symbols are always copied\n" \
	"      --kernel-range=A,B    no effect: the module knows the range\n"

#define SAMPLING_HELP \
	"  -e, --event=EVENT         NAME[:count[:unitmask[:kernel[:user]]]]; repeatable\n" \
	"  -F, --frequency=HZ        about HZ samples a second on a busy CPU; 1000 with call\n" \
	"                            graphs or --timer, unless an event is named\n" \
	"      --timer               sample on a timer\n" \
	"      --backend=NAME        auto, native, perf, poll or timer\n" \
	"      --callgraph=DEPTH     record up to DEPTH callers; 0 for none\n" \
	"      --off-cpu[=0|1]       also record where threads wait, with call graphs\n" \
	"      --unwind=METHOD       table: unwind while recording (the default); stack:\n" \
	"                            copy stacks; fp: walk frame pointers\n" \
	"      --stack-size=BYTES    the most stack to copy with a sample\n" \
	"      --cpu-buffer-size=N   ring size for each CPU, in flat samples\n" \
	"      --buffer-size=N, --buffer-watershed=N   see the manual; 0 is the default\n"

/* Zero and "" stand for the default. */
struct settings {
	char session_dir[PATH_MAX];
	char images[PATH_MAX];		/* real paths, separated by commas */
	char vmlinux[PATH_MAX];
	char separate[SETTING_WORD_MAX];
	char kernel_range[SETTING_WORD_MAX];
	char backend[SETTING_WORD_MAX];
	char unwind[SETTING_WORD_MAX];
	char events[OP_MAX_SLOTS][EVENT_SPEC_MAX];
	unsigned int event_count;
	bool events_are_stored;		/* from the file: the next --event replaces them */
	uint64_t timer, callgraph, stack_size, max_size, aggregate, compress, frequency;
	uint64_t off_cpu, keep;
	uint64_t buffer_size, buffer_watershed, cpu_buffer_size;
};

static inline bool is_setting(int option)
{
	return option >= SETTING_FIRST && option < SETTING_END;
}

/* A wait says little without its callers, so --off-cpu implies call graphs. */
static inline uint64_t settings_depth(const struct settings *settings)
{
	return settings->callgraph ?: settings->off_cpu ? DEFAULT_DEPTH : 0;
}

/* An initialiser would do too, but would put all 18 KiB of the struct into the program's file. */
void settings_use_default_dir(struct settings *settings);
/* Parses and sets one value, or prints what is wrong with it. @value is NULL for a flag. */
int settings_set(struct settings *settings, enum setting which, const char *value);
/* Adds one of lib, kernel, thread and cpu to the list of --separate. */
int settings_add_separate(struct settings *settings, const char *word);
/* Whether any sample may have a stack copy, as with table unwinding before it has rules. */
bool settings_copy_stacks(const struct settings *settings);
enum op_table_unwind settings_table_unwind(const struct settings *settings);
/* Refuses settings that conflict, and --image files that do not exist. */
int settings_check(const struct settings *settings);

#endif /* OPROFILE_DEVICE_USER_SETTINGS_H */
