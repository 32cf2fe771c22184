# SPDX-License-Identifier: GPL-2.0
# Builds the module's own sources in user space, over the headers in include/.
TEST_GEN_PROGS := ring encoders
CFLAGS += -I$(CURDIR)/include
LDLIBS += -pthread
include ../../kselftest.mk

$(OUTPUT)/ring: CFLAGS += -fsanitize=thread
$(OUTPUT)/ring: $(ROOT)/driver/buffer/ring.c
$(OUTPUT)/encoders: CFLAGS += -fsanitize=address,undefined -fno-sanitize-recover=all
$(OUTPUT)/encoders: $(ROOT)/driver/buffer/encode.c
