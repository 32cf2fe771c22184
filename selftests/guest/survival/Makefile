# SPDX-License-Identifier: GPL-2.0
TEST_PROGS := crash.sh process.sh space.sh
TEST_FILES := ../tools/common.sh
TEST_GEN_FILES := in_foreground

include ../../kselftest.mk
