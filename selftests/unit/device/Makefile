# SPDX-License-Identifier: GPL-2.0
TEST_GEN_PROGS := aggregate files filter parsers unfinished zstd_frame
include ../../kselftest.mk

DEVICE := $(ROOT)/tools/device
$(OUTPUT)/parsers: $(addprefix $(DEVICE)/,module/event_spec.c os/files.c os/message.c module/model_events.c module/choices.c \
		   session/settings_file.c os/text.c) \
		   $(ROOT)/driver/uapi/event_table.c $(ROOT)/arch/arm/events.c $(ROOT)/arch/x86/events.c
$(OUTPUT)/files: $(DEVICE)/os/files.c $(DEVICE)/os/text.c
$(OUTPUT)/filter: $(DEVICE)/stages/filter.c
$(OUTPUT)/aggregate: $(addprefix $(DEVICE)/,stages/aggregate.c os/files.c os/message.c record/writer.c record/tool_records.c os/text.c \
		     stages/zstd_frame.c)
$(OUTPUT)/unfinished: $(addprefix $(DEVICE)/,os/files.c record/tool_records.c os/text.c session/repair.c stages/zstd_frame.c)
$(OUTPUT)/zstd_frame: $(DEVICE)/stages/zstd_frame.c
$(OUTPUT)/aggregate $(OUTPUT)/zstd_frame: LDLIBS += -lzstd
