/* SPDX-License-Identifier: GPL-2.0 */
/* Where the recorders put their session directory, and the newest recording in it. */
#ifndef OPROFILE_HOST_COMMON_SESSION_H
#define OPROFILE_HOST_COMMON_SESSION_H

#include "tools/lib/profile/profile.h"

#define OP_OPERF_SESSION	"oprofile_data"
#define OP_OPCONTROL_SESSION	"/var/lib/oprofile"
#define OP_CURRENT_RECORDING	"/samples/current/" OP_RECORDING_FILE

#endif /* OPROFILE_HOST_COMMON_SESSION_H */
