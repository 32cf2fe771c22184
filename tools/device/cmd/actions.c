// SPDX-License-Identifier: GPL-2.0
/* Carries out opcontrol's actions: start, dump, stop, shutdown, reset and save. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "tools/device/cmd/actions.h"
#include "tools/device/cmd/lost_records.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/session/daemon_control.h"
#include "tools/device/session/session.h"
#include "tools/device/session/session_lock.h"

/* Removing a recording can fail if the daemon creates a file in it meanwhile, so try again. */
#define REMOVE_ATTEMPTS	3

static int start_with_daemon(const struct settings *settings, bool sampling, bool verbose)
{
	const char *dir = settings->session_dir;
	bool had_current = session_has_current(dir);
	pid_t daemon = daemon_find(dir);

	if (daemon < 0 || (!daemon && daemon_launch(settings, verbose)))
		return -1;
	if (!sampling || !fs_start())
		return 0;
	if (!daemon && !daemon_end(dir) && !settings->keep)
		session_undo_current(dir, had_current);
	return -1;
}

static bool are_same(const struct setup *a, const struct setup *b)
{
	for (unsigned int i = 0; i < a->slot_count; i++)
		if (a->enabled[i] != b->enabled[i] ||
		    memcmp(&a->slots[i].code, &b->slots[i].code,
			   sizeof(struct event) - offsetof(struct event, code)) != 0)
			return false;
	return !strcmp(a->backend, b->backend) &&
	       !memcmp(&a->backtrace_depth, &b->backtrace_depth,
		       sizeof(*a) - offsetof(struct setup, backtrace_depth));
}

int action_start(const struct settings *settings, const struct setup *setup, bool daemon,
		 bool sampling, bool verbose)
{
	struct setup before;

	setup_read(&before);
	if (fs_is_sampling()) {
		if (sampling && !are_same(&before, setup))
			return fail("sampling already runs with other settings; stop it first, with \"opcontrol --stop\"");
		if (!are_same(&before, setup))
			inform("sampling runs; the new settings apply from the next --start");
		return daemon ? start_with_daemon(settings, false, verbose) : 0;
	}
	if (setup_write(setup) || (daemon && start_with_daemon(settings, sampling, verbose))) {
		if (!fs_is_sampling())
			setup_write(&before);
		return -1;
	}
	/*
	 * The module reports substitutions at the start of its stream. A dump makes the daemon
	 * read and log them, so that they can be shown now.
	 */
	if (sampling && (daemon_dump(settings->session_dir) ||
			 daemon_show_problems(settings->session_dir)))
		return -1;
	return 0;
}

static void show_losses(void)
{
	struct fs_stats stats;

	fs_read_stats(&stats);
	if (stats.lost)
		warn_user("%" PRIu64 " of %" PRIu64 " samples were lost; raise the count or --cpu-buffer-size",
			  stats.lost, stats.received);
	warn_of_lost_records(stats.sideband_lost, stats.sideband_missed);
}

int action_dump(const char *session_dir)
{
	pid_t daemon = daemon_find(session_dir);

	if (daemon < 0 || daemon_dump(session_dir))
		return -1;
	/* The wait for the dump also ends if the daemon dies. Then its recording needs repair. */
	if (daemon_repair(session_dir))
		daemon = 0;
	if (daemon_show_problems(session_dir))
		return -1;
	if (!daemon)
		return fail("no daemon is recording in %s; start one with \"opcontrol --start\"",
			    session_dir);
	return 0;
}

int action_stop(const char *session_dir)
{
	if (fs_is_sampling()) {
		if (fs_stop())
			return -1;
		show_losses();
	}
	if (daemon_dump(session_dir) || daemon_repair(session_dir) < 0)
		return -1;
	return daemon_show_problems(session_dir);
}

int action_shutdown(const char *session_dir)
{
	pid_t daemon = daemon_find(session_dir);
	bool was_sampling = fs_is_sampling();

	if (daemon < 0 || daemon_end(session_dir) || daemon_repair(session_dir) < 0)
		return -1;
	if (!daemon && was_sampling)
		return fail("sampling runs, but no daemon records in %s; give the daemon's --session-dir, or use --stop",
			    session_dir);
	if (was_sampling)
		show_losses();
	return daemon_show_problems(session_dir);
}

/* Rename before removing, so that the daemon never sees a half-removed recording. */
static int remove_current(const struct session *session)
{
	static const char doomed[] = ".reset";
	int result = remove_tree(session->samples, doomed);

	if (!result && renameat(session->samples, SESSION_CURRENT, session->samples, doomed))
		return -1;
	for (int i = 0; i < REMOVE_ATTEMPTS; i++)
		result = remove_tree(session->samples, doomed);
	return result;
}

int action_reset(const char *session_dir)
{
	struct session session;
	int result = session_find(&session, session_dir);

	if (result <= 0)
		return result;
	if (name_exists(session.samples, SESSION_CURRENT) && remove_current(&session))
		result = fail("cannot remove the recording in %s: %s", session_dir, strerror(errno));
	session_close(&session);
	return result < 0 ? -1 : daemon_request(session_dir, SESSION_RESET_REQUEST);
}

bool is_recording_name(const char *name)
{
	return *name && *name != '.' && !strchr(name, '/') && strlen(name) <= NAME_MAX &&
	       strcmp(name, SESSION_CURRENT) != 0 && strcmp(name, SESSION_LOG) != 0;
}

int action_save(const char *session_dir, const char *name)
{
	struct session session;
	int result = session_find(&session, session_dir);

	/* With --keep, there is no current recording until the daemon is asked to write one. */
	if (result >= 0 && !name_exists(session.samples, name))
		result = daemon_request(session_dir, SESSION_SAVE_REQUEST);
	if (result < 0) {
		session_close(&session);
		return -1;
	}
	session_repair(&session);
	if (name_exists(session.samples, name))
		result = fail("%s/" SESSION_SAMPLES "/%s already exists; choose another name",
			      session_dir, name);
	else if (!name_exists(session.samples, SESSION_CURRENT))
		result = fail("%s has no recording to save; make one with \"opcontrol --start\"",
			      session_dir);
	else if (renameat(session.samples, SESSION_CURRENT, session.samples, name) ||
		 sync_file(session.samples))
		result = fail("cannot save the recording as %s: %s", name, strerror(errno));
	session_close(&session);
	return result < 0 ? -1 : daemon_dump(session_dir);
}
