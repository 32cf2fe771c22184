# SPDX-License-Identifier: GPL-2.0
#
# The fuzzers: make -C selftests/fuzz [O=DIR] [NAME...]
# Each fuzz_NAME.c becomes O/bin/NAME. "make fuzz" at the top builds and runs them.

O	?= ../../build/fuzz
CC	:= clang
CFLAGS	:= -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

include ../../tools/host/Makefile

FUZZERS	:= $(patsubst fuzz_%.c,%,$(wildcard fuzz_*.c))
TABLES	:= driver/uapi/event_table arch/arm/events arch/x86/events
DEVICE	:= $(addprefix tools/device/os/,files message text) tools/common/write_fully

# $(call parts,SOURCES): their objects.
parts	= $(patsubst %,$(OUT)/obj/%.o,$(1))

.DEFAULT_GOAL := fuzzers
.PHONY: fuzzers $(FUZZERS)
fuzzers: $(FUZZERS)
$(FUZZERS): %: $(OUT)/bin/%

$(OUT)/bin/events: $(call parts,$(DEVICE) $(TABLES) tools/device/module/event_spec \
		   tools/device/module/cpu_types tools/device/module/model_events)
$(OUT)/bin/settings: $(call parts,$(DEVICE) tools/device/module/user_settings \
		     tools/device/session/settings_file)
$(OUT)/bin/x86: $(call parts,arch/x86/portio/decode)
$(OUT)/bin/recording: $(call objects,$(DROP_IN_SOURCE)) $(LIBRARY)
$(OUT)/bin/board: $(call parts,$(DEVICE) tools/device/os/mapped_file $(addprefix \
		  tools/device/unwind/,code_file function_index lessons rule_formulas rule_writer)) \
		  $(LIBRARY)
$(OUT)/bin/unwind $(OUT)/bin/bundle: $(LIBRARY)

$(addprefix $(OUT)/bin/,$(FUZZERS)): $(OUT)/bin/%: $(OUT)/obj/selftests/fuzz/fuzz_%.o \
		$(call parts,selftests/fuzz/fuzz)
	$(LINK) -fsanitize=fuzzer
