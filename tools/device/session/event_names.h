/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The module knows a model-specific event only by its code. These give it the
 * user's name in the recording, by a second name record.
 */
#ifndef OPROFILE_DEVICE_EVENT_NAMES_H
#define OPROFILE_DEVICE_EVENT_NAMES_H

#include "tools/device/module/setup.h"
#include "tools/device/record/writer.h"

/* For a recorder that made the setup itself. */
void event_names_take(const struct setup *setup);
/* opcontrol leaves them in the session folder, and the daemon looks there at each start. */
int event_names_save(const struct setup *setup, const char *session_dir);
void event_names_follow(const char *session_dir);

/* Must see every attr and note. Returns true if a name is due right after this record. */
bool event_names_observe(const struct perf_event_header *record);
void event_names_write(struct output *output);

#endif /* OPROFILE_DEVICE_EVENT_NAMES_H */
