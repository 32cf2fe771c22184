# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := kernel_code.sh other_roots.sh
TEST_GEN_FILES := bpf_loops jit no_id_a no_id_b
TEST_MODULES := phases.ko
TEST_FILES := $(OUTPUT)/$(TARGET)/rebuilt.ko

include ../../kselftest.mk

$(OUTPUT)/no_id_%: $(ROOT)/selftests/workloads/brief.c $(LOCAL_HDRS)
	$(LINK.c) -Wl,--build-id=none -DWORK=work_$* $< -o $@

# Stands for the module after an edit: the same name, another function and another build id.
all: $(OUTPUT)/$(TARGET)/rebuilt.ko
$(OUTPUT)/$(TARGET)/rebuilt.ko: $(OUTPUT)/$(TARGET)/phases.ko
	printf '\4\0\0\0\24\0\0\0\3\0\0\0GNU\0another build of it.' >$@.note
	$(CROSS_COMPILE)objcopy --redefine-sym phases_work=rebuilt_work \
		--update-section .note.gnu.build-id=$@.note $< $@
