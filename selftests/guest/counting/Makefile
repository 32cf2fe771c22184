# SPDX-License-Identifier: GPL-2.0
TEST_PROGS := ocount.sh slots.sh wrapping.sh
TEST_FILES := counts.sh
TEST_GEN_FILES := loop

include ../../kselftest.mk
