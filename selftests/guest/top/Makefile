# SPDX-License-Identifier: GPL-2.0
TEST_PROGS := batch.sh screen.sh sqlite.sh
TEST_GEN_FILES := debian shares typist

include ../../kselftest.mk

$(OUTPUT)/shares: CFLAGS += -funwind-tables -fno-optimize-sibling-calls

$(OUTPUT)/debian: $(wildcard $(ROOT)/selftests/workloads/real/*)
	cd $(ROOT) && /usr/bin/python3 -m selftests.support.real_programs $(TARGET) $@
