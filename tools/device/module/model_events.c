// SPDX-License-Identifier: GPL-2.0
/* Runs the helper that knows model-specific x86 events, and reads its answers. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/device/module/model_events.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"

/* The helper's path is relative to our own binary. Root runs it, so PATH is not searched. */
#define HELPER	"../libexec/oprofilefs/oppfm"

static const struct op_cpu_desc *described_cpu;

void model_events_enable(const struct op_cpu_desc *cpu)
{
	if (cpu && cpu_is_x86(cpu) && cpu_has_counters(cpu))
		described_cpu = cpu;
}

static const char *find_helper(void)
{
	static char path[PATH_MAX + sizeof(HELPER)];
	ssize_t length = readlink("/proc/self/exe", path, PATH_MAX);
	char *slash = length > 0 ? memrchr(path, '/', length) : NULL;

	if (!slash)
		return NULL;
	memcpy(slash + 1, HELPER, sizeof(HELPER));
	return access(path, F_OK) ? NULL : path;
}

bool model_events_are_installed(void)
{
	return find_helper();
}

void model_events_open(struct model_events *list, const struct op_cpu_desc *cpu, const char *name)
{
	const char *helper = cpu == described_cpu ? find_helper() : NULL;
	int ends[2] = { -1, -1 };

	*list = (struct model_events){ };
	if (!helper)
		return;
	list->helper = pipe2(ends, O_CLOEXEC) ? -1 : fork();
	if (!list->helper) {
		dup2(ends[1], STDOUT_FILENO);
		execl(helper, "oppfm", name, NULL);
		fprintf(stderr, "%s: warning: cannot run oppfm: %s\n", program_name,
			strerror(errno));
		_exit(EXIT_FAILURE);
	}
	close_fd(&ends[1]);
	list->lines = list->helper > 0 ? fdopen(ends[0], "r") : NULL;
	if (!list->lines) {
		warn_user("cannot run oppfm: %s", strerror(errno));
		close_fd(&ends[0]);
	}
}

bool model_events_next(struct model_events *list, struct model_event *event)
{
	while (list->lines && fgets(list->line, sizeof(list->line), list->lines)) {
		char *rest = list->line;
		const char *raw;

		event->name = next_field(&rest, "\t");
		raw = next_field(&rest, "\t");
		event->text = next_field(&rest, "\n");
		/* A line with too few fields is the rest of an overlong description: skip it. */
		if (event->text) {
			event->is_usable = parse_number(raw, 16, UINT64_MAX, &event->raw);
			return true;
		}
	}
	return false;
}

void model_events_close(struct model_events *list)
{
	if (list->lines)
		fclose(list->lines);
	if (list->helper > 0)
		waitpid(list->helper, NULL, 0);
}
