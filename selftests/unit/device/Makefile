# SPDX-License-Identifier: GPL-2.0
TEST_GEN_PROGS := aggregate files filter parsers repair wall_clock zstd_frame
include ../../kselftest.mk

device = $(patsubst %,$(ROOT)/tools/device/%.c,$(1))
common = $(patsubst %,$(ROOT)/tools/common/%.c,$(1))
OS := $(call device,os/files os/message os/text) $(call common,write_fully)
RECORDS := $(call common,record_build record_walk record_write zstd_frame)

$(OUTPUT)/parsers: $(OS) $(call device,module/cpu_types module/event_spec module/model_events \
		   module/user_settings session/settings_file) \
		   $(ROOT)/driver/uapi/event_table.c $(ROOT)/arch/arm/events.c $(ROOT)/arch/x86/events.c
$(OUTPUT)/files: $(OS)
$(OUTPUT)/filter: $(OS) $(RECORDS) $(call device,os/process stages/filter)
$(OUTPUT)/aggregate: $(OS) $(RECORDS) $(call device,os/space output/output stages/aggregate)
$(OUTPUT)/repair: $(OS) $(RECORDS) $(call device,session/repair)
$(OUTPUT)/wall_clock: $(call device,os/wall_clock)
$(OUTPUT)/wall_clock: LDLIBS += -Wl,--wrap=clock_gettime
$(OUTPUT)/zstd_frame: $(call common,zstd_decode zstd_frame)
$(OUTPUT)/aggregate $(OUTPUT)/zstd_frame: LDLIBS += -lzstd
