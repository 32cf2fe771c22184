# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := latency.sh renames.sh
TEST_GEN_FILES := longest_gap rename_and_map urgently

include ../../kselftest.mk

$(OUTPUT)/longest_gap: CFLAGS += -fno-omit-frame-pointer $(if $(filter armv%,$(ISA)),-marm)
