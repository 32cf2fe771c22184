# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := stop.sh
TEST_MODULES := racing_nmis.ko

include ../../kselftest.mk
