# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := real.sh replaced.sh rate.sh busybox.sh generated_code.sh \
	      short_programs.sh memory.sh methods.sh
TEST_FILES := record.sh
TEST_GEN_PROGS := wrong_rules
TEST_GEN_FILES := debian control_loop generated loader frame-16.so frame-112.so

include ../../kselftest.mk

$(OUTPUT)/debian: $(wildcard $(ROOT)/selftests/workloads/real/*)
	cd $(ROOT) && /usr/bin/python3 -m selftests.support.real_programs $(TARGET) $@

$(OUTPUT)/loader: GUEST_LINKAGE =
$(OUTPUT)/loader: CFLAGS += -funwind-tables

$(OUTPUT)/frame-%.so: frame.c $(LOCAL_HDRS)
	$(CC) $(CFLAGS) -funwind-tables -shared -fPIC -DFRAME_SIZE=$* $< -o $@
