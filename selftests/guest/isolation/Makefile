# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := disturb.sh check.sh

include ../../kselftest.mk
