# SPDX-License-Identifier: GPL-2.0
TEST_PROGS := board.sh
TEST_GEN_FILES := app recipes

include ../../kselftest.mk

$(OUTPUT)/app: CFLAGS += -funwind-tables -fno-optimize-sibling-calls
