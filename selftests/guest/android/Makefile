# SPDX-License-Identifier: GPL-2.0

CLIENT := $(wildcard $(COMPAT_DIR)/clients/opcontrol.cpp)

TEST_PROGS := client.sh
TEST_GEN_FILES := $(if $(CLIENT),android-opcontrol)

include ../../kselftest.mk

# Android's source is compiled unmodified, so -w hides warnings that we cannot fix.
$(OUTPUT)/android-opcontrol: $(CLIENT)
	$(CROSS_COMPILE)g++ -std=gnu++98 -O2 -w -static \
		$(if $(filter armv7 arm64,$(ISA)),-DWITH_ARM_V7_A) $< -o $@
