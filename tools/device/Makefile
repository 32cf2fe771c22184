# SPDX-License-Identifier: GPL-2.0
# The device tools: one static binary under several names.
#   make -C tools/device [O=DIR] [CC=...] [STATIC=] [install [DESTDIR=] [PREFIX=]]

ROOT := ../..
O ?= $(ROOT)/build/device
ifeq ($(origin CC),default)
CC := $(CROSS_COMPILE)gcc
endif
OPTIMISE := -O2
CFLAGS ?= $(OPTIMISE) -g
LDFLAGS ?= -s
STATIC ?= -static
PREFIX ?= /usr/local

FLAGS := -std=gnu11 -Wall -Wextra -I$(ROOT) -D_GNU_SOURCE -DOP_OWN_MACHINES \
	 -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64 -ffunction-sections -fdata-sections

# A static program is not relocated, and its code is shorter and quicker if it need not be.
IS_FIXED := $(filter -static,$(STATIC))
FLAGS += $(if $(IS_FIXED),-fno-pie)
LINKAGE := $(STATIC) $(if $(IS_FIXED),-no-pie)
OBJ := $(O)/device-objects$(if $(IS_FIXED),,-relocatable)

# The musl-gcc wrapper hides the system's kernel headers along with its libc.
ifneq ($(shell $(CC) -E -include linux/types.h -x c /dev/null >/dev/null 2>&1 && echo found),found)
FLAGS += -idirafter /usr/include -idirafter /usr/include/$(shell $(CC) -print-multiarch)
endif

# A musl build is for a small board. Unwind tables would be a tenth of its size. On arm64 so
# would the padding for RELRO, which musl does not apply to a static program anyway.
ifneq ($(findstring musl,$(CC) $(shell $(CC) -dumpmachine)),)
FLAGS += -fno-asynchronous-unwind-tables -fno-unwind-tables -fno-align-functions -fno-align-jumps
LINKAGE += $(if $(IS_FIXED),-z norelro)
endif

SOURCES := $(addprefix tools/device/,$(filter-out pfm/%,$(wildcard */*.c))) \
	   $(patsubst $(ROOT)/%,%,$(sort $(shell find $(ROOT)/tools/common -name '*.c'))) \
	   driver/uapi/event_table.c arch/arm/events.c arch/x86/events.c
OBJECTS := $(SOURCES:%.c=$(OBJ)/%.o)
LINKS := $(addprefix $(O)/bin/,ocount oprofiled operf ophelp optop)

# The helper for model-specific x86 events is built where libpfm4 can be linked.
HAS_LIBPFM := $(shell $(CC) -dumpmachine | grep -Eq '^(x86_64|i.86)-' && \
	echo 'int main(void) { return pfm_get_version(); }' | \
	$(CC) $(CPPFLAGS) -include perfmon/pfmlib.h -x c - $(LDFLAGS) -lpfm -o /dev/null \
		2>/dev/null && echo yes)
HELPER := $(if $(HAS_LIBPFM),$(O)/libexec/oprofilefs/oppfm)

all: $(O)/bin/opcontrol $(LINKS) $(HELPER)

$(O)/bin/opcontrol: $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LINKAGE) -Wl,--gc-sections $(LDFLAGS) -o $@ $^

$(O)/libexec/oprofilefs/oppfm: $(OBJ)/tools/device/pfm/oppfm.o
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LINKAGE) $(LDFLAGS) -o $@ $^ -lpfm

$(LINKS): | $(O)/bin/opcontrol
	ln -sf opcontrol $@

# These folders do next to nothing for each recorded sample, so size matters more than speed.
$(foreach folder,cmd module os output session top,$(OBJ)/tools/device/$(folder)/%.o): OPTIMISE := -Os

# So do these files, and on ARM the unwinder for tasks of the other width, which are rare.
# The two ARM builds are near their size bound. 32-bit ARM seldom uses cfi_table, since it learns
# from instructions. arm64 learns from tables, and so makes few calls of elf_image.
TRIPLET := $(shell $(CC) -dumpmachine)
COLD := $(addprefix tools/common/,json throttling unwind/dwarf_expression utf8 zstd_decode) \
	$(addprefix tools/device/stages/,bpf_programs jit_processes module_maps stage_list warnings) \
	tools/device/record/recorder tools/device/record/watermark_boost \
	$(if $(filter aarch64%,$(TRIPLET)),tools/common/unwind/arm/% tools/common/elf_image) \
	$(if $(filter arm%,$(TRIPLET)),tools/common/unwind/arm64/% tools/common/unwind/cfi_table)
$(COLD:%=$(OBJ)/%.o): OPTIMISE := -Os

$(OBJ)/%.o: $(ROOT)/%.c Makefile
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

install: all
	install -D -t "$(DESTDIR)$(PREFIX)/bin" $(O)/bin/opcontrol
	for name in $(notdir $(LINKS)); do \
		ln -sf opcontrol "$(DESTDIR)$(PREFIX)/bin/$$name" || exit; \
	done
	$(if $(HELPER),install -D -t "$(DESTDIR)$(PREFIX)/libexec/oprofilefs" $(HELPER))

clean:
	rm -rf $(OBJ) $(O)/bin/opcontrol $(LINKS) $(HELPER)

-include $(OBJECTS:.o=.d) $(OBJ)/tools/device/pfm/oppfm.d

.PHONY: all install clean
