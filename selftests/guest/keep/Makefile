# SPDX-License-Identifier: GPL-2.0
TEST_PROGS := hour.sh window.sh
TEST_FILES := ../tools/common.sh flight.sh
TEST_GEN_FILES := pulse

include ../../kselftest.mk

$(OUTPUT)/pulse: CFLAGS += -funwind-tables -fno-optimize-sibling-calls
