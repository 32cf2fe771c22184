# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := layout.sh starts.sh state.sh
TEST_GEN_PROGS := numbers privilege

include ../../kselftest.mk
