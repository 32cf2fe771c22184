# SPDX-License-Identifier: GPL-2.0
# Links libipt if its header is found; Debian has it only for x86. Without it, or
# with LIBIPT=no, no_libipt.c takes its place and the tools refuse Intel PT bundles.
# A cross compiler would find this machine's header too, so other machines need LIBIPT=yes.
ifndef LIBIPT
LIBIPT := $(shell $(CC) -dumpmachine | grep -Eq '^(x86_64|i.86)-' && \
	$(CC) $(CPPFLAGS) -E -include intel-pt.h -x c /dev/null >/dev/null 2>&1 && echo yes)
endif

LIBS += -ljson-c
ifeq ($(LIBIPT),yes)
LIBS += -lipt
LEFT_OUT += %/pt/no_libipt.o
else
LEFT_OUT += %/pt/libipt.o %/pt/blocks.o %/pt/decode.o
endif
