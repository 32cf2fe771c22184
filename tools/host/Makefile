# SPDX-License-Identifier: GPL-2.0
#
# The host tools: make -C tools/host [O=DIR] [CC=...] [CFLAGS=...] [LDFLAGS=...]
#
# Every C file under tools/lib goes into the library, and every one in common/
# into the code that commands share. Each other folder here is a command of that
# name. A build.mk in any of these folders, or in another folder of tools/, is
# included; it may add to LIBS, ALL, LEFT_OUT and the prerequisites of `install`.

ROOT	:= $(abspath $(dir $(lastword $(MAKEFILE_LIST)))/../..)
O	?= $(ROOT)/build/host
OUT	:= $(abspath $(O))
PREFIX	?= /usr/local

CFLAGS	?= -O2 -g
# Hidden, so that a shared library exports only what it marks.
FLAGS	:= -std=gnu11 -I$(ROOT) -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -fPIC -fvisibility=hidden \
	   -Wall -Wextra -Wshadow -Wmissing-prototypes -Wno-missing-field-initializers
LIBS	:= -lcapstone -ldw -lelf -liberty -lzstd -lz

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

# Changes when the compiler or its flags do, so that everything is built again.
$(OUT)/obj/flags: export SETTINGS := $(CC) $(FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)
$(OUT)/obj/flags $(OUT)/obj/members: FORCE
	@mkdir -p $(@D) $(OUT)/bin $(OUT)/lib
	@echo "$$SETTINGS" | cmp -s - $@ || echo "$$SETTINGS" > $@

$(OUT)/obj/%.o: $(ROOT)/%.c $(OUT)/obj/flags
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Changes when the library's members do.
$(OUT)/obj/members: export SETTINGS := $(MEMBERS)

$(LIBRARY): $(MEMBERS) $(OUT)/obj/members
$(COMMON): $(call objects,$(ROOT)/tools/host/common) \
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
