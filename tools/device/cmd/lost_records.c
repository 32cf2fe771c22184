// SPDX-License-Identifier: GPL-2.0
/* Warns of lost side-band records, with a cure that fits the cause. */
#include <inttypes.h>

#include "tools/device/cmd/lost_records.h"
#include "tools/device/os/message.h"

void warn_of_lost_records(uint64_t lost, uint64_t missed)
{
	if (lost > missed)
		warn_user("%" PRIu64 " process and mapping records were lost; raise --buffer-size",
			  lost - missed);
	if (missed)
		warn_user("%" PRIu64 " process and mapping records were missed, as when the kernel skips a probe; no buffer was full, so stop other kprobes or repeat the run",
			  missed);
}
