# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := gaps.sh tasks.sh
TEST_GEN_FILES := map_and_rename
TEST_MODULES := nested_probe.ko

include ../../kselftest.mk
