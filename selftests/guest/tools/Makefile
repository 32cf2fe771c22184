# SPDX-License-Identifier: GPL-2.0
TEST_PROGS := clock.sh doctor.sh initramfs.sh live.sh musl.sh names.sh opcontrol.sh operf.sh \
	      partial.sh privilege.sh symbols.sh untidy.sh
TEST_FILES := common.sh ../../../tools/packaging/initramfs/load-early
TEST_GEN_FILES := impostor on_terminal $(if $(filter-out i386,$(ISA)),musl-tools) \
		  $(if $(filter armv7,$(ISA)),crc7.ko) $(if $(filter x86_64,$(ISA)),oppfm)

include ../../kselftest.mk

VM := $(ROOT)/selftests/vm/run --target $(ISA) --print
MUSL_CC = $(if $(filter x86_64,$(ISA)),musl-gcc,$(shell $(VM) musl-cc))
DEVICE := $(wildcard $(ROOT)/tools/device/*/*.[ch] $(ROOT)/tools/common/*.[ch] \
	  $(ROOT)/arch/*/events.c)

$(OUTPUT)/musl-tools: $(DEVICE) $(LOCAL_HDRS)
	env -u CFLAGS -u LDFLAGS make -C $(ROOT)/tools/device O=$(OUTPUT)/musl CC='$(MUSL_CC)'
	cp $(OUTPUT)/musl/bin/opcontrol $@

$(OUTPUT)/oppfm: $(ROOT)/tools/device/pfm/oppfm.c $(LOCAL_HDRS)
	$(LINK.c) -s $< -o $@ -lpfm

# A small module from the guest's kernel. Copy it every time: the cached kernel may have changed.
$(OUTPUT)/crc7.ko: FORCE
	cp "$$($(VM) modules)/kernel/lib/crc7.ko" $@

.PHONY: FORCE
