# SPDX-License-Identifier: GPL-2.0
#
# The host tools: make -C tools/host [O=DIR] [CC=...] [CFLAGS=...] [LDFLAGS=...]
#
# Every C file in a subdirectory of tools/lib, or under tools/common, goes into the
# analysis library. common/ here holds the code that the commands share, and each
# other directory here becomes a command of that name.
#
# A build.mk in any subdirectory of tools, tools/lib or tools/host is included. It may
# add to LIBS, ALL, LEFT_OUT (objects to omit) and the prerequisites of `install`.

ROOT	:= $(abspath $(dir $(lastword $(MAKEFILE_LIST)))/../..)
O	?= $(ROOT)/build/host
OUT	:= $(abspath $(O))
PREFIX	?= /usr/local

CFLAGS	?= -O2 -g
# Symbols are hidden by default, so libsimpleperf_report.so exports only its interface.
FLAGS	:= -std=gnu11 -I$(ROOT) -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -fPIC -fvisibility=hidden \
	   -Wall -Wextra -Wshadow -Wmissing-prototypes -Wno-missing-field-initializers
LIBS	:= -lcapstone -ldw -lelf -liberty -lzstd -lz -lm

# $(call objects,FOLDERS): the objects of their C files.
objects	= $(patsubst $(ROOT)/%.c,$(OUT)/obj/%.o,$(wildcard $(addsuffix /*.c,$(1))))
# A recipe that links its target from the objects and archives that it depends on.
LINK	= $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^) -Wl,--as-needed $(LIBS) $(LDLIBS)

LIBRARY	:= $(OUT)/obj/libopanalysis.a
COMMON	:= $(OUT)/obj/libopcommand.a
COMMANDS := $(filter-out common,$(sort \
	    $(notdir $(patsubst %/,%,$(dir $(wildcard $(ROOT)/tools/host/*/*.c))))))
PROGRAMS := $(addprefix $(OUT)/bin/,$(COMMANDS))
ALL	:= $(PROGRAMS)

.PHONY: all install install-commands clean FORCE
.DEFAULT_GOAL := all
include $(wildcard $(ROOT)/tools/*/build.mk $(ROOT)/tools/lib/*/build.mk $(ROOT)/tools/host/*/build.mk)

MEMBERS	:= $(filter-out $(LEFT_OUT),$(call objects,$(ROOT)/tools/lib/* \
	   $(sort $(shell find $(ROOT)/tools/common -type d))))

all: $(ALL)

# This file is rewritten only when the compiler or its flags change, which rebuilds everything.
$(OUT)/obj/flags: export SETTINGS := $(CC) $(FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)
$(OUT)/obj/flags $(OUT)/obj/members: FORCE
	@mkdir -p $(@D) $(OUT)/bin $(OUT)/lib
	@echo "$$SETTINGS" | cmp -s - $@ || echo "$$SETTINGS" > $@

$(OUT)/obj/%.o: $(ROOT)/%.c $(OUT)/obj/flags
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Likewise for the list of objects, so that a deleted source file leaves the library.
$(OUT)/obj/members: export SETTINGS := $(MEMBERS)

$(LIBRARY): $(MEMBERS) $(OUT)/obj/members
$(COMMON): $(call objects,$(ROOT)/tools/host/common $(ROOT)/tools/host/common/*) \
	   $(addprefix $(OUT)/obj/,driver/uapi/event_table.o arch/arm/events.o arch/x86/events.o)
$(LIBRARY) $(COMMON):
	@rm -f $@
	$(AR) qcs $@ $(filter %.o,$^)

.SECONDEXPANSION:
$(PROGRAMS): $(OUT)/bin/%: $$(call objects,$(ROOT)/tools/host/$$* \
	     $(ROOT)/tools/host/$$*/*) $(COMMON) $(LIBRARY)
	$(LINK)

install: install-commands
install-commands: $(PROGRAMS)
	install -D -t "$(DESTDIR)$(PREFIX)/bin" $^

clean:
	rm -rf $(OUT)/obj $(ALL)

-include $(shell find $(OUT)/obj -name '*.d' 2>/dev/null)
