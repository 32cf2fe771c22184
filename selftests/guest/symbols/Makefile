# SPDX-License-Identifier: GPL-2.0

# A real program, from the examples of zlib1g-dev.
ENOUGH := $(wildcard /usr/share/doc/zlib1g-dev/examples/enough.c)

TEST_PROGS := real.sh replaced.sh
TEST_GEN_FILES := $(if $(ENOUGH),enough) caller first.so second.so first.stripped second.stripped

include ../../kselftest.mk

$(OUTPUT)/enough: $(ENOUGH)
	$(LINK.c) -w $< -o $@

$(OUTPUT)/caller: GUEST_LINKAGE =

# Two builds that differ only in a function's name, so that a report that reads the wrong one shows
# a wrong name for every sample.
$(OUTPUT)/%.so: library.c $(LOCAL_HDRS)
	$(CC) $(CFLAGS) -shared -fPIC -DWORK=$*_work $< -o $@

$(OUTPUT)/%.stripped: $(OUTPUT)/%.so
	$(CROSS_COMPILE)strip -o $@ $<
