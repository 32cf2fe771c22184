# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := interfaces.sh settings.sh
TEST_FILES := $(wildcard ../../released/list-*.sh ../../released/format-*)

include ../../kselftest.mk
