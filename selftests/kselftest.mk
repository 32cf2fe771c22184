# SPDX-License-Identifier: GPL-2.0
#
# Included last by every unit test folder and guest collection. The runner sets
# KSELFTEST to the kernel's selftests folder, OUTPUT, and for guests TARGET, ISA
# and CROSS_COMPILE.

ROOT := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))/..)

ifeq ($(and $(KSELFTEST),$(OUTPUT)),)
$(error Build and run this through selftests/run-tests)
endif

CFLAGS += -O2 -g -Wall -D_GNU_SOURCE= -I$(ROOT) -isystem $(KSELFTEST)
ifdef ISA
GUEST_LINKAGE ?= -static
LDFLAGS += $(GUEST_LINKAGE)
endif

LOCAL_HDRS += $(wildcard *.h $(ROOT)/selftests/*/*.h $(ROOT)/driver/*/*.h \
			 $(ROOT)/tools/*/*.h $(ROOT)/tools/*/*/*.h)

# TEST_MODULES names NAME.ko for module/NAME.c. OUTPUT is shared by all kernels of an ISA.
MODULE_FILES := $(addprefix $(OUTPUT)/$(TARGET)/,$(TEST_MODULES))
BUILD_MODULE = cd $(ROOT) && /usr/bin/python3 -m selftests.support.modules $(TARGET) $@
TEST_FILES += $(MODULE_FILES)

include $(KSELFTEST)/lib.mk

all: $(MODULE_FILES)

$(OUTPUT)/$(TARGET)/%.ko: module/%.c FORCE
	$(BUILD_MODULE) $(abspath $<)

# The blocks of commands in the manual's recipes, each as a file named after its test.
$(OUTPUT)/recipes: $(ROOT)/Documentation/recipes.rst
	cd $(ROOT) && /usr/bin/python3 -B -m selftests.install.pages Documentation/recipes.rst $@

FORCE:
