# SPDX-License-Identifier: GPL-2.0
TEST_PROGS := causes.sh switching.sh toggling.sh
TEST_GEN_FILES := waiter

include ../../kselftest.mk

$(OUTPUT)/waiter: CFLAGS += -funwind-tables -fno-optimize-sibling-calls
$(OUTPUT)/waiter: LDLIBS += -pthread
