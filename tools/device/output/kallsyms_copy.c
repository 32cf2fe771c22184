// SPDX-License-Identifier: GPL-2.0
/* Keeps a copy of /proc/kallsyms beside the recording. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/uapi/abi.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/module_list.h"
#include "tools/device/os/space.h"
#include "tools/device/os/text.h"
#include "tools/device/output/kallsyms_copy.h"
#include "tools/device/output/kallsyms_trim.h"

#define READS_PER_STEP	8

static int dir = -1, source = -1, draft = -1;
/*
 * The last complete copy, kept open. After a reset it is copied into the new recording, which
 * is far quicker than reading /proc/kallsyms again.
 */
static int last_copy = -1;
/*
 * Requests are numbered: the latest one, the one that the copy in progress answers, and the
 * latest one answered. A new request never restarts a copy in progress, because with modules
 * loading all the time no copy would ever finish.
 */
static unsigned int requested, serving, served;

static void warn_uncopied(void)
{
	warn_user("cannot save /proc/kallsyms beside the recording: %s; reports will lack kernel symbols",
		  strerror(errno));
}

static int end_draft(bool keep)
{
	int result = draft < 0 ? -1 : draft_end(dir, OP_KALLSYMS_FILE, draft, keep);

	draft = -1;
	close_fd(&source);
	return result;
}

/*
 * kallsyms tells neither where a module's text starts, nor which build of the module it lists,
 * so add lines that do. They go both before and after the symbols: if a module is reloaded in
 * between, its two lines differ, and reports know not to trust its symbols.
 */
static bool describe_modules(void)
{
	struct loaded_module *modules;
	size_t count = list_modules(&modules);
	bool is_written = true;

	for (size_t i = 0; i < count && is_written; i++) {
		char hex[2 * OP_BUILD_ID_MAX + 1];
		uint8_t id[OP_BUILD_ID_MAX];

		format_hex(hex, id, module_build_id(modules[i].name, id));
		is_written = dprintf(draft, OP_KALLSYMS_MODULE "%s %" PRIx64 " %" PRIx64 " %s\n",
				     modules[i].name, modules[i].start, modules[i].size, hex) > 0;
	}
	free(modules);
	return is_written;
}

static void end_copy(bool is_whole)
{
	if (end_draft(is_whole && describe_modules())) {
		warn_uncopied();
	} else {
		close_fd(&last_copy);
		last_copy = open_plain_file(dir, OP_KALLSYMS_FILE, O_RDONLY);
	}
	served = serving;
}

static void begin_copy(void)
{
	serving = requested;
	source = open("/proc/kallsyms", O_RDONLY | O_CLOEXEC);
	if (source >= 0)
		draft = draft_begin(dir, OP_KALLSYMS_FILE);
	if (draft < 0 || !describe_modules())
		end_copy(false);
}

void kallsyms_step(void)
{
	char block[4096];

	if (source < 0 && kallsyms_is_refreshing())
		begin_copy();
	if (source >= 0 &&
	    !space_allows_symbols(draft, lseek(draft, 0, SEEK_CUR), READS_PER_STEP * sizeof(block)))
		end_copy(false);
	for (int i = 0; i < READS_PER_STEP && source >= 0; i++) {
		ssize_t got = read(source, block, sizeof(block));

		if (got <= 0 || write_fully(draft, block, got) != (size_t)got)
			end_copy(!got);
	}
}

void kallsyms_refresh(void)
{
	if (dir >= 0)
		requested++;
	else
		close_fd(&last_copy);
}

unsigned int kallsyms_ticket(void)
{
	return requested;
}

bool kallsyms_has_served(unsigned int ticket)
{
	return served >= ticket;
}

static void warn_if_addresses_are_hidden(void)
{
	char level[8];

	if (read_file(AT_FDCWD, "/proc/sys/kernel/kptr_restrict", level, sizeof(level)) > 0 &&
	    level[0] == '2')
		warn_user("the kernel hides its addresses, so its samples will have no names; run \"sysctl kernel.kptr_restrict=1\"");
}

void kallsyms_begin(int new_dir)
{
	off_t size = lseek(last_copy, 0, SEEK_END);

	dir = new_dir;
	warn_if_addresses_are_hidden();
	if (last_copy < 0) {
		kallsyms_refresh();
		while (kallsyms_is_refreshing())
			kallsyms_step();
	} else if (!space_allows_symbols(dir, 0, size) ||
		   publish_copy(dir, OP_KALLSYMS_FILE, last_copy, size)) {
		warn_uncopied();
	}
}

void kallsyms_end(void)
{
	end_draft(false);
	kallsyms_trim(dir);
	dir = -1;
}
