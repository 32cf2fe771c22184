// SPDX-License-Identifier: GPL-2.0
/*
 * Makes memory allocations fail in each step of using the module: the step's first allocation, then
 * its second, and so on until it makes no more. The kernel recovers from some failures, by trying
 * another page order or vmalloc. So an attempt may succeed despite the fault, but then it must work
 * in full.
 */
#include <glob.h>
#include <stdio.h>

#include "kselftest.h"
#include "selftests/guest/fs.h"
#include "selftests/guest/tally.h"
#include "selftests/workloads/workload.h"

#define OWN_COUNT	"/proc/self/fail-nth"
#define INIT_COUNT	"/sys/module/more_faults/parameters/init_fail_nth"

struct step {
	const char *name;
	const char *backend;
	const char *count_file;
	void (*prepare)(void);
	int (*attempt)(void);	/* returns 0 or the errno */
	void (*go_on)(void);	/* after a success: opens and starts whatever is left */
};

static char hotplug_count[32];
static int module, buffer = -1;
static const struct step *step;

static void must(int error, const char *what)
{
	if (error)
		ksft_exit_fail_msg("%s: cannot %s: %s\n", step->name, what, strerror(error));
}

static int load(void)
{
	return syscall(SYS_finit_module, module, "", 0) ? errno : 0;
}

static int open_buffer(void)
{
	buffer = open(FS "/buffer", O_RDONLY);
	return buffer < 0 ? errno : 0;
}

static int start(void)
{
	return put(FS "/enable", "1");
}

static int restart_stream(void)
{
	return put(FS "/restart", "1");
}

/* Use small rings: each of their pages is one more allocation to fail. */
static void configure(void)
{
	must(put(FS "/backend", step->backend) ?: put(FS "/cpu_buffer_size", "256") ?:
	     put(FS "/buffer_watershed", "16") ?: put(FS "/buffer_size", "64"), "configure");
	sample_cycles("1000000");
}

static void stay(void)
{
}

static void be_unmounted(void)
{
	umount(FS);
}

static void be_unloaded(void)
{
	be_unmounted();
	must(unload(), "unload");
}

static void open_and_start(void)
{
	configure();
	must(open_buffer() ?: start(), "open and start");
}

static void mount_and_start(void)
{
	must(mount_fs(), "mount");
	open_and_start();
}

static void only_start(void)
{
	configure();
	must(start(), "start");
}

static void only_open(void)
{
	must(open_buffer(), "open");
}

static void finish_a_whole_run(void)
{
	struct tally tally = {};

	spin(3 * MILLION);
	if (strcmp(strtok((char *)get(FS "/active_backend"), "\n"), step->backend) ||
	    strstr(get(FS "/status"), "cannot report") || strstr(get(FS "/status"), "not cover"))
		ksft_exit_fail_msg("%s: %s", step->name, get(FS "/status"));
	must(put(FS "/enable", "0"), "stop");
	if (!read_stream(buffer, &tally) || !tally.samples || !is_balanced(&tally))
		ksft_exit_fail_msg("%s: the stream is not whole\n", step->name);
	close(buffer);
}

/*
 * Runs the step with its @nth allocation failing, and returns whether it got that far. fail-nth
 * also fails copies to and from user space, so our own read or write of the count may be what
 * fails.
 */
static bool attempt_with_fault(unsigned int nth, int *error)
{
	int count = open(step->count_file, O_RDWR);
	char text[16];
	bool reached;

	must(count < 0 || dprintf(count, "%u", nth) < 0 ? errno : 0, "set the count");
	*error = step->attempt();
	reached = pread(count, text, sizeof(text), 0) > 0 && text[0] == '0';
	while (pwrite(count, "0", 1, 0) < 0 && errno == EFAULT)
		;
	close(count);
	return reached;
}

/*
 * A start runs the back end's self-test only until that has passed once. Later starts make fewer
 * allocations, so the caller must count from the first again.
 */
static bool is_past_the_selftest(void)
{
	return step->attempt == start && strstr(get(FS "/status"), "The back end is");
}

static void fail_each_allocation(void)
{
	unsigned int nth = 0, faults = 0, errors = 0;
	bool reached, renumbered = false;
	int error = 0;

	be_unloaded();
	must(load() ?: mount_fs(), "reload");
	do {
		/* After an error, the next attempt itself shows that the module is usable. */
		if (!error)
			step->prepare();
		reached = attempt_with_fault(++nth, &error);
		if (error && (!reached || (error != ENOMEM && error != EFAULT)))
			ksft_exit_fail_msg("%s: allocation %u gives: %s\n", step->name, nth,
					   strerror(error));
		if (!renumbered && is_past_the_selftest()) {
			renumbered = true;
			nth = 0;
		}
		if (!error) {
			step->go_on();
			finish_a_whole_run();
		}
		faults += reached;
		errors += !!error;
	} while (reached);
	ksft_print_msg("%u faults, %u errors\n", faults, errors);
	ksft_test_result(errors, "%s\n", step->name);
}

#define START(backend, by, count_file) \
	{ "start " backend by, backend, count_file, configure, start, only_open }

static const struct step steps[] = {
	{ "load", "native", INIT_COUNT, be_unloaded, load, mount_and_start },
	{ "mount", "native", OWN_COUNT, be_unmounted, mount_fs, open_and_start },
	{ "open", "native", OWN_COUNT, stay, open_buffer, only_start },
	{ "restart", "native", OWN_COUNT, open_and_start, restart_stream, stay },
	START("native", "", OWN_COUNT),
	START("perf", "", OWN_COUNT),
	START("poll", "", OWN_COUNT),
	START("timer", "", OWN_COUNT),
	/* The second CPU's rings and perf counters are allocated by its hotplug thread. */
	START("native", " on the second CPU", hotplug_count),
	START("perf", " on the second CPU", hotplug_count),
};

static void set_up_injection(void)
{
	FILE *pid = popen("cd /sys/kernel/debug &&"
			  "for file in fail*/verbose fail*/ignore-gfp-* fail*/min-order;"
			  "do echo 0 >$file; done && insmod $OLDPWD/more_faults.ko &&"
			  "grep -lx cpuhp/1 /proc/*/comm | cut -d/ -f3", "r");
	char text[16];
	glob_t found;

	if (!pid || !fgets(text, sizeof(text), pid) || pclose(pid) ||
	    glob("/lib/modules/*/extra/oprofile.ko", 0, NULL, &found))
		ksft_exit_fail_msg("cannot set up fault injection\n");
	snprintf(hotplug_count, sizeof(hotplug_count), "/proc/%s/fail-nth", strtok(text, "\n"));
	module = open(found.gl_pathv[0], O_RDONLY);
}

int main(void)
{
	setvbuf(stdout, NULL, _IONBF, 0);
	ksft_print_header();
	ksft_set_plan(ARRAY_SIZE(steps));
	set_up_injection();
	mount_fresh();
	if (chdir("/"))
		ksft_exit_fail_msg("cannot leave " FS "\n");
	for (step = steps; step < steps + ARRAY_SIZE(steps); step++)
		fail_each_allocation();
	leave_fs();
	ksft_finished();
}
