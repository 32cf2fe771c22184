# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := collision.sh
TEST_GEN_FILES := old-oprofile.ko

include ../../kselftest.mk

$(OUTPUT)/old-oprofile.ko: FORCE
	cp "$$($(ROOT)/selftests/vm/run --target $(TARGET) --print modules)"/kernel/arch/*/oprofile/oprofile.ko $@
