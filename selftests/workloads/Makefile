# SPDX-License-Identifier: GPL-2.0
#
# Programs whose profile is known. Every guest has them in $WORKLOADS.

TWINS := brief.c plugin.c
TEST_GEN_FILES := $(basename $(filter-out $(TWINS),$(wildcard *.c))) \
		  brief_a brief_b plugin_a.so plugin_b.so
LDLIBS += -pthread

include ../kselftest.mk

# brief and plugin are each built twice, with different names for code at the same addresses. A
# report that uses a stale mapping then shows the wrong name.
$(OUTPUT)/brief_%: brief.c $(LOCAL_HDRS)
	$(LINK.c) -DWORK=work_$* $< -o $@

$(OUTPUT)/plugin_%.so: plugin.c $(LOCAL_HDRS)
	$(CC) $(CFLAGS) -shared -fPIC -DWORK=plugin_$* $< -o $@

$(OUTPUT)/plugins: GUEST_LINKAGE = -Wl,-rpath,/mnt/host/workloads

# On ARM, use APCS frames: they are the only kind that perf can walk too.
$(OUTPUT)/nested: CFLAGS += -fno-omit-frame-pointer $(if $(filter armv%,$(ISA)),-marm -mapcs-frame)
