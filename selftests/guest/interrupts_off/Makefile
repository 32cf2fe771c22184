# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := weights.sh
TEST_MODULES := masking.ko

include ../../kselftest.mk
