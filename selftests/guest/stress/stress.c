// SPDX-License-Identifier: GPL-2.0
/*
 * The stress test. STRESS_SECONDS sets its length, and STRESS_SEED seeds every random choice.
 *
 * Each round first runs all the actors at once. It then records one run and checks its sample
 * counts, with only those actors running that do not disturb a run. The harness fails the test on
 * any kernel report.
 */
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>

#include "kselftest.h"
#include "selftests/guest/fs.h"
#include "selftests/guest/tally.h"
#include "stress.h"

#define CHAOS_SECONDS	4
#define AUDIT_SECONDS	1
/* A short test may add this many rounds, until every actor has succeeded at least once. */
#define SPARE_ROUNDS	30
/* The kernel's own caches vary by this much. One leaked ring of the default size is twice that. */
#define NOISE_KIB	1024

struct board *board;

static void run_actors(unsigned int seconds, bool all)
{
	const struct actor *actor;
	pid_t children[ARRAY_SIZE(board->successes)], *child = children;

	board->over = false;
	for (actor = actors; actor->name; actor++) {
		unsigned int seed = random();

		if (!all && !actor->leaves_session_alone)
			continue;
		*child = fork();
		if (*child++)
			continue;
		srandom(seed);
		while (!board->over)
			board->successes[actor - actors] += actor->act();
		_exit(0);
	}
	sleep(seconds);
	board->over = true;
	while (child-- > children)
		waitpid(*child, NULL, 0);
}

/*
 * Records one run and checks it, with the ring sizes and call graph settings that the actors left.
 */
static bool audit(void)
{
	struct tally tally = {};
	pid_t load;
	bool sound;
	int fd;

	if (chdir(FS) || put("enable", "0") || put("backend", "auto") || put("1/enabled", "0") ||
	    put("0/kernel", "1"))
		return false;
	sample_cycles("200000");
	if (put("enable", "1"))
		return false;
	load = fork();
	if (!load) {
		run_actors(AUDIT_SECONDS, false);
		_exit(put("enable", "0"));
	}
	fd = open("buffer", O_RDONLY);
	sound = read_stream(fd, &tally);
	close(fd);
	waitpid(load, NULL, 0);
	ksft_print_msg("%s: %llu stored, %llu lost\n", strtok((char *)get("active_backend"), "\n"),
		       tally.samples, tally.lost);
	return !chdir("/") && sound && tally.samples && is_balanced(&tally);
}

/* Returns the kernel's memory use with the module unloaded, to find leaks without kmemleak. */
static long kernel_kib(void)
{
	static const char * const kinds[] = { "SUnreclaim:", "VmallocUsed:", "Percpu:" };
	long sum = 0;

	leave_fs();
	if (unload())
		ksft_exit_fail_msg("cannot unload the module\n");
	/* Wait for the memory that is freed only after an RCU grace period. */
	sleep(2);
	put("/proc/sys/vm/drop_caches", "3");
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		sum += strtol(strstr(get("/proc/meminfo"), kinds[i]) + strlen(kinds[i]), NULL, 10);
	mount_fs();
	return sum;
}

static bool all_have_acted(void)
{
	const struct actor *actor;

	for (actor = actors; actor->name; actor++)
		if (!board->successes[actor - actors])
			return false;
	return true;
}

static bool play_round(void)
{
	run_actors(CHAOS_SECONDS, true);
	return audit();
}

static long setting(const char *name, long otherwise)
{
	const char *text = getenv(name);

	return text ? strtol(text, NULL, 0) : otherwise;
}

int main(void)
{
	time_t end = time(NULL) + setting("STRESS_SECONDS", 12);
	const struct actor *actor;
	long warm_kib, growth;
	bool balanced = true;
	int round = 0;

	srandom(setting("STRESS_SEED", 1));
	setvbuf(stdout, NULL, _IONBF, 0);
	board = mmap(NULL, sizeof(*board), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	ksft_print_header();
	ksft_set_plan(4);
	mount_fresh();
	if (board == MAP_FAILED || chdir("/"))
		ksft_exit_fail_msg("%s\n", strerror(errno));

	do {
		balanced &= play_round();
	} while (!all_have_acted() && ++round < SPARE_ROUNDS);
	warm_kib = kernel_kib();
	do {
		balanced &= play_round();
	} while (time(NULL) < end);
	growth = kernel_kib() - warm_kib;
	leave_fs();

	for (actor = actors; actor->name; actor++)
		ksft_print_msg("%s: %lu times\n", actor->name, board->successes[actor - actors]);
	ksft_print_msg("the kernel's memory grew by %ld KiB\n", growth);
	ksft_test_result(all_have_acted(), "every actor has acted\n");
	ksft_test_result(!board->bad_streams, "every stream is well formed\n");
	ksft_test_result(balanced, "received equals stored plus lost\n");
	if (access("/sys/kernel/debug/kmemleak", F_OK))
		ksft_test_result(growth < NOISE_KIB, "the kernel's memory has not grown\n");
	else
		ksft_test_result_skip("KASAN holds freed memory back, and kmemleak looks for leaks\n");
	ksft_finished();
}
