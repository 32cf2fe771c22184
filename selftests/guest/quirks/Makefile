# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := arm_counters.sh armv8.sh core_duo.sh intel.sh nmis.sh odd_board.sh one_line.sh \
	      one_shot.sh
ifeq ($(ISA),x86_64)
TEST_MODULES := meddler.ko
endif

include ../../kselftest.mk
