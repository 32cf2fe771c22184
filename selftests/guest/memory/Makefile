# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := rings.sh
TEST_GEN_FILES := hog

include ../../kselftest.mk
