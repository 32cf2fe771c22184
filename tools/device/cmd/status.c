// SPDX-License-Identifier: GPL-2.0
/* opcontrol --status: prints the module's settings and totals, as text or JSON. */
#include <inttypes.h>
#include <stdio.h>

#include "tools/common/json.h"
#include "tools/device/cmd/status.h"
#include "tools/device/module/setup.h"
#include "tools/device/os/text.h"
#include "tools/device/session/daemon_control.h"
#include "tools/device/session/session_lock.h"

struct status {
	const char *session_dir;
	pid_t daemon;
	bool mounted, sampling;
	char cpu_type[FS_WORD_MAX], active_backend[FS_WORD_MAX], sentences[FS_STATUS_MAX];
	struct setup setup;
	struct fs_stats stats;
};

static void name_events(struct setup *setup, const struct op_cpu_desc *cpu)
{
	for (unsigned int i = 0; i < setup->slot_count; i++) {
		struct event *event = &setup->slots[i];
		const struct op_event_desc *known =
			cpu ? op_event_by_code(cpu, event->code, event->unit_mask) : NULL;

		if (known)
			copy_text(event->name, sizeof(event->name), known->name);
		else
			snprintf(event->name, sizeof(event->name), "r%" PRIx64, event->code);
	}
}

static void read_module(struct status *status)
{
	status->sampling = fs_is_sampling();
	fs_read("cpu_type", status->cpu_type, sizeof(status->cpu_type));
	fs_read("active_backend", status->active_backend, sizeof(status->active_backend));
	fs_read("status", status->sentences, sizeof(status->sentences));
	fs_read_stats(&status->stats);
	setup_read(&status->setup);
	name_events(&status->setup, cpu_find(status->cpu_type));
}

static void print_slots(const struct setup *setup)
{
	bool any = false;

	for (unsigned int i = 0; i < setup->slot_count; i++) {
		const struct event *event = &setup->slots[i];

		if (!setup->enabled[i])
			continue;
		any = true;
		printf("Counter %u: %s, %s %" PRIu64 ", unit mask 0x%02" PRIx64 "%s%s%s\n", i,
		       event->name, !event->count && setup->frequency ? "frequency" : "count",
		       event->count ?: setup->frequency, event->unit_mask,
		       event->kernel ? ", kernel" : "", event->user ? ", user" : "",
		       event->counts_only ? ", counts only" : "");
	}
	if (!any)
		puts("No counter is enabled, so sampling is on a timer");
}

static void print_text(const struct status *status)
{
	const struct fs_stats *stats = &status->stats;

	printf("Session directory: %s\n", status->session_dir);
	if (status->daemon)
		printf("oprofiled pid: %d\n", (int)status->daemon);
	else
		puts("oprofiled is not running");
	if (!status->mounted) {
		puts("oprofilefs is not mounted; \"opcontrol --init\" mounts it");
		return;
	}
	printf("profiler is%s running\n", status->sampling ? "" : " not");
	printf("CPU type: %s\nBack end: %s (selected: %s)\n", status->cpu_type,
	       status->active_backend, status->setup.backend);
	print_slots(&status->setup);
	if (status->setup.backtrace_depth)
		printf("Call graphs: depth %" PRIu64 ", unwind %s\n", status->setup.backtrace_depth,
		       !status->setup.stack_size ? "fp" : status->setup.table_unwind ? "table" : "stack");
	printf("%11" PRIu64 " samples received\n", stats->received);
	printf("%11" PRIu64 " samples lost overflow\n", stats->lost);
	printf("%11" PRIu64 " samples filtered by mode\n", stats->filtered);
	printf("%11" PRIu64 " throttled\n", stats->throttled);
	printf("%11" PRIu64 " backtrace aborted\n", stats->chains_cut);
	printf("%11" PRIu64 " process and mapping records lost\n", stats->sideband_lost);
	if (*status->sentences)
		puts(status->sentences);
}

static void print_json_events(struct json *json, const struct setup *setup)
{
	json_open(json, "events", '[');
	for (unsigned int i = 0; i < setup->slot_count; i++) {
		const struct event *event = &setup->slots[i];

		if (!setup->enabled[i])
			continue;
		json_open(json, NULL, '{');
		json_uint(json, "counter", i);
		json_string(json, "name", event->name);
		json_uint(json, "code", event->code);
		json_uint(json, "count", event->count);
		json_uint(json, "unit_mask", event->unit_mask);
		json_bool(json, "kernel", event->kernel);
		json_bool(json, "user", event->user);
		json_close(json, '}');
	}
	json_close(json, ']');
}

static void print_json(const struct status *status)
{
	struct json json = { .out = stdout, .indented_levels = 2, .verbatim = true };

	json_open(&json, NULL, '{');
	json_bool(&json, "mounted", status->mounted);
	json_bool(&json, "running", status->sampling);
	json_string(&json, "session_dir", status->session_dir);
	if (status->daemon)
		json_uint(&json, "daemon_pid", status->daemon);
	else
		json_null(&json, "daemon_pid");
	if (status->mounted) {
		json_string(&json, "cpu_type", status->cpu_type);
		json_string(&json, "backend", status->setup.backend);
		json_string(&json, "active_backend", status->active_backend);
		print_json_events(&json, &status->setup);
		json_uint(&json, "frequency", status->setup.frequency);
		json_uint(&json, "backtrace_depth", status->setup.backtrace_depth);
		json_uint(&json, "stack_size", status->setup.stack_size);
		json_uint(&json, "sample_received", status->stats.received);
		json_uint(&json, "sample_lost_overflow", status->stats.lost);
		json_uint(&json, "sample_filtered", status->stats.filtered);
		json_uint(&json, "sample_throttled", status->stats.throttled);
		json_uint(&json, "backtrace_aborted", status->stats.chains_cut);
		json_uint(&json, "event_lost_overflow", status->stats.sideband_lost);
		json_string(&json, "status", status->sentences);
	}
	json_close(&json, '}');
}

int print_status(const char *session_dir, bool as_json)
{
	struct status status = {
		.session_dir = session_dir,
		.daemon = daemon_find(session_dir),
		.mounted = fs_is_mounted(),
	};

	if (status.daemon < 0)
		return -1;
	if (status.mounted)
		read_module(&status);
	if (as_json)
		print_json(&status);
	else
		print_text(&status);
	/* The daemon's errors are part of the status, so they do not make --status fail. */
	if (!as_json)
		daemon_show_problems(session_dir);
	return 0;
}
