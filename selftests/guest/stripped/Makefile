# SPDX-License-Identifier: GPL-2.0
TEST_PROGS := stripped.sh
TEST_GEN_FILES := app old.so new.so old.stripped new.stripped
include ../../kselftest.mk

$(OUTPUT)/app: GUEST_LINKAGE =

# Both builds have their code at the same addresses, so a report that reads the wrong build shows a
# wrong name.
$(OUTPUT)/%.so: library.c $(LOCAL_HDRS)
	$(CC) $(CFLAGS) -shared -fPIC -DWORK=$*_work $< -o $@

$(OUTPUT)/%.stripped: $(OUTPUT)/%.so
	$(CROSS_COMPILE)strip -o $@ $<
