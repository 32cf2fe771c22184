# SPDX-License-Identifier: GPL-2.0
#
# Tests QEMU's counter models with the kernel's own perf drivers. Our module takes no part, so a
# mistake in a model cannot be hidden by the same mistake in the module.

TEST_GEN_PROGS := counting sampling
TEST_PROGS := patching.sh tool.sh

include ../../kselftest.mk
