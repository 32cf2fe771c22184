// SPDX-License-Identifier: GPL-2.0
/* Copies the vdso beside the recording. */
#include <errno.h>
#include <string.h>

#include "driver/uapi/abi.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/proc_maps.h"
#include "tools/device/os/space.h"
#include "tools/device/output/vdso_copy.h"

void copy_vdso(int dir)
{
	size_t size;
	const void *vdso = own_vdso(&size);

	if (vdso &&
	    (!space_allows_symbols(dir, 0, size) || publish_file(dir, OP_VDSO_FILE, vdso, size)))
		warn_user("cannot save the vdso beside the recording: %s; reports will lack those symbols",
			  strerror(errno));
}
