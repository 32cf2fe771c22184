# SPDX-License-Identifier: GPL-2.0
#
# Builds tree.c with every compiler, instruction set, kind of frame and linkage that
# the target has, under the name COMPILER-SET-FRAMES-LINKAGE. Clang, and the compiler
# for 32-bit tasks on x86-64, are used only if installed; "make check-all" installs them.

TEST_PROGS := chains.sh matrix.sh hostile.sh by_perf.sh
TEST_FILES := graph.sh

installed = $(shell command -v $(1))
COMPILERS := gcc $(if $(call installed,clang),clang)

SETS_armv7 := arm thumb
SETS_armv6 := arm
SETS_arm64 := arm64 pac
SETS_x86_64 := x86_64
SETS_i386 := i386
FRAMES := tables fp $(if $(filter armv%,$(ISA)),debug)

BUILDS := $(foreach compiler,$(COMPILERS),$(foreach set,$(SETS_$(ISA)), \
	  $(addprefix $(compiler)-$(set)-,$(FRAMES))))
ifneq ($(filter armv%,$(ISA)),)
BUILDS += gcc-arm-apcs $(SETS_$(ISA):%=gcc-%-bare)
endif
ifeq ($(ISA),arm64)
BUILDS += gcc-arm64-bare
endif
TREES := $(BUILDS:=-static) $(BUILDS:=-dynamic)
# 32-bit builds for a 64-bit guest are static only, because it has no 32-bit libraries.
ifeq ($(ISA)$(notdir $(call installed,i686-linux-gnu-gcc)),x86_64i686-linux-gnu-gcc)
TREES += $(foreach compiler,$(COMPILERS),$(FRAMES:%=$(compiler)-i386-%-static))
endif
ifeq ($(ISA),arm64)
TREES += $(foreach compiler,$(COMPILERS),$(foreach set,arm thumb, \
	 $(FRAMES:%=$(compiler)-$(set)-%-static)))
endif
TEST_GEN_FILES := hostile $(TREES) $(BUILDS:%=lib%.so)

include ../../kselftest.mk

FLAGS_arm := -marm $(if $(filter armv6,$(ISA)),-march=armv6)
FLAGS_thumb := -mthumb
FLAGS_pac := -mbranch-protection=standard
FLAGS_tables := -fomit-frame-pointer -funwind-tables
FLAGS_debug := -fomit-frame-pointer -g
FLAGS_bare := -fomit-frame-pointer -fno-unwind-tables -fno-asynchronous-unwind-tables
FLAGS_fp := -fno-omit-frame-pointer
FLAGS_apcs := -fno-omit-frame-pointer -mapcs-frame

part = $(word $(1),$(subst -, ,$*))
TRIPLET_x86_64_i386 := i686-linux-gnu
TRIPLET_arm64_arm := arm-linux-gnueabihf
TRIPLET_arm64_thumb := arm-linux-gnueabihf
triplet = $(or $(TRIPLET_$(ISA)_$(call part,2)),$(CROSS_COMPILE:-=))
compile = $(if $(filter clang,$(call part,1)),clang --target=$(triplet),$(triplet)-gcc) \
	  -O2 -Wall -D_GNU_SOURCE -I$(ROOT) $(FLAGS_$(call part,2)) $(FLAGS_$(call part,3)) -c
# On ARMv7, library.c is built for the other instruction set, to test mixed stacks.
# Frame-pointer builds are left unmixed: their chains cannot cross between ARM and Thumb.
other_set = $(if $(filter armv7,$(ISA)),$(if $(filter-out fp apcs,$(call part,3)), \
	    $(if $(filter arm,$(call part,2)),-mthumb,-marm)))
link = $(triplet)-gcc -pthread -z noexecstack -o $@ $^

.SECONDARY:
$(OUTPUT)/%.tree.o: tree.c $(LOCAL_HDRS)
	$(compile) -fPIE $< -o $@
$(OUTPUT)/%.library.o: library.c $(LOCAL_HDRS)
	$(compile) $(other_set) -fPIC $< -o $@
$(OUTPUT)/lib%.so: $(OUTPUT)/%.library.o
	$(link) -shared -Wl,-soname,$(@F)
$(OUTPUT)/%-static: $(OUTPUT)/%.tree.o $(OUTPUT)/%.library.o
	$(link) -static
$(OUTPUT)/%-dynamic: $(OUTPUT)/%.tree.o $(OUTPUT)/lib%.so
	$(link) -Wl,-rpath,/mnt/host/callgraph

$(OUTPUT)/hostile: CFLAGS += -pthread -fno-omit-frame-pointer $(if $(filter armv%,$(ISA)),-marm)
