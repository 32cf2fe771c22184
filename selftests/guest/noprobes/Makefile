# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := sideband.sh

include ../../kselftest.mk
