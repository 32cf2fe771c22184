# SPDX-License-Identifier: GPL-2.0
#
# Builds programs whose stacks do not begin in glibc's usual start-up code: the tree of
# the callgraph collection for musl and as static PIE, and a Go program. Go is used
# only if installed; "make check-all" installs it.

TEST_PROGS := runtimes.sh
TEST_FILES := ../callgraph/graph.sh
# Debian's glibc for 32-bit ARM cannot be linked as static PIE.
TEST_GEN_FILES := musl-static musl-pie $(if $(filter x86_64 arm64,$(ISA)),glibc-pie) \
		  $(if $(shell command -v go),goroutines)

include ../../kselftest.mk

TREE := ../callgraph/tree.c ../callgraph/library.c
MUSL_CC = $(if $(filter x86_64,$(ISA)),musl-gcc, \
	  $(shell $(ROOT)/selftests/vm/run --target $(TARGET) --print musl-cc) \
	  $(if $(filter armv%,$(ISA)),-marm))
# musl does not define __always_inline.
FLAGS = -O2 -Wall -D_GNU_SOURCE -I$(ROOT) -fPIE -fno-omit-frame-pointer -funwind-tables \
	 $(if $(filter musl%,$(@F)),"-D__always_inline=inline __attribute__((always_inline))")

$(OUTPUT)/musl-static: $(TREE) $(LOCAL_HDRS)
	$(MUSL_CC) $(FLAGS) -static -o $@ $(TREE)
# musl's compiler wrapper does not know -static-pie, so its start-up files are named here.
$(OUTPUT)/musl-pie: $(TREE) $(LOCAL_HDRS)
	$(MUSL_CC) $(FLAGS) -nostartfiles -Wl,-static,-pie,--no-dynamic-linker -static-libgcc \
		-o $@ -l:rcrt1.o -l:crti.o $(TREE) -l:crtn.o
$(OUTPUT)/glibc-pie: $(TREE) $(LOCAL_HDRS)
	$(CROSS_COMPILE)gcc $(FLAGS) -static-pie -pthread -o $@ $(TREE)
$(OUTPUT)/goroutines: goroutines.go
	CGO_ENABLED=0 GOARCH=$(patsubst armv%,arm,$(ISA:x86_64=amd64)) GOCACHE=$(OUTPUT)/go-cache \
		go build -o $@ $<
