// SPDX-License-Identifier: GPL-2.0
/* The command's one pool of interned strings. */
#include "tools/host/common/base/string_pool.h"

#include "tools/lib/base/hash.h"

const char *op_keep(char *text)
{
	static struct op_strings kept;

	return op_intern_owned(&kept, text);
}
