# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := accesses.sh boot.sh guards.sh toggling.sh
TEST_GEN_FILES := loopback recipes
TEST_FILES := portio.sh
TEST_MODULES := $(if $(filter-out x86_64-builtin,$(TARGET)),exercise.ko) \
		$(if $(filter x86_64 x86_64-debug,$(TARGET)),without_kprobes.ko)

include ../../kselftest.mk

$(OUTPUT)/$(TARGET)/without_kprobes.ko: FORCE
	$(BUILD_MODULE)
