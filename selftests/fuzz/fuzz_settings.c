// SPDX-License-Identifier: GPL-2.0
/*
 * Fuzzes opcontrol's settings file. Settings that load must stay the same when they are saved,
 * given CRLF, a byte order mark and blank lines, and loaded again.
 */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "selftests/fuzz/fuzz.h"
#include "tools/device/os/files.h"
#include "tools/device/session/settings_file.h"

#define TEXT_MAX	65536

/* Returns false if the text is refused. */
static bool load_and_store(struct bytes text, char stored[TEXT_MAX])
{
	struct settings settings = { };

	write_bytes("given", text);
	if (settings_load(&settings, "given"))
		return false;
	settings_check(&settings);
	if (settings_save(&settings, "stored"))
		return false;
	if (read_file(AT_FDCWD, "stored", stored, TEXT_MAX) < 0)
		abort();
	return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static char first[TEXT_MAX], second[TEXT_MAX];
	char *edited;
	bool loaded;

	if (!load_and_store((struct bytes){ data, size }, first))
		return 0;
	edited = untidy(first, "");
	loaded = load_and_store((struct bytes){ (uint8_t *)edited, strlen(edited) }, second);
	assert(loaded && !strcmp(first, second));
	free(edited);
	return 0;
}
