# SPDX-License-Identifier: GPL-2.0
# The module's own rules are in Kbuild. Documentation/testing.rst describes the checks.

KDIR ?= /lib/modules/$(shell uname -r)/build
BUILD := $(CURDIR)/build
INSTALL_PACKAGES := selftests/vm/install-packages
TOOLS_PACKAGES := $(wildcard tools/*/packages)
TEST_PACKAGES := $(TOOLS_PACKAGES) selftests/vm/packages selftests/packages
PEER_PACKAGES := selftests/host/peers/packages selftests/fuzz/packages tools/packaging/debian/packages
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)
ONLY_TARGETS := $(if $(TARGETS),--targets '$(TARGETS)')

# The host tools are built for this machine, even when the module is cross-compiled.
NATIVE := O=$(BUILD)/host CROSS_COMPILE=
CROSS = O=$(BUILD)/$(notdir $(CROSS_COMPILE:-=)) CC=$(CROSS_COMPILE)gcc

MAKEFLAGS += --no-print-directory
.PHONY: all module tools cross-tools deps demo demo-picture check check-all check-ci check-decoder
.PHONY: check-deb check-ports check-readme fuzz soak lint bench clean help

all: module tools $(if $(CROSS_COMPILE),cross-tools)

module:
	@test -e '$(KDIR)/Makefile' || { \
		echo "No kernel headers in $(KDIR): install them, or set KDIR." \
		     "'make tools' and 'make demo' need none." >&2; exit 1; }
	$(MAKE) -C '$(KDIR)' M='$(CURDIR)' modules

tools:
	@$(MAKE) -C tools/device $(NATIVE)
	@$(MAKE) -C tools/host $(NATIVE)

cross-tools:
	@$(MAKE) -C tools/device $(CROSS)

deps:
	@$(INSTALL_PACKAGES) $(TEST_PACKAGES) $(PEER_PACKAGES) selftests/vm/qemu/packages \
		selftests/vm/kernels/packages selftests/lint/packages

demo:
	@$(INSTALL_PACKAGES) $(TOOLS_PACKAGES) selftests/vm/packages
	@echo "Building the tools."
	@$(MAKE) -s -j2 tools
	@/usr/bin/python3 -m selftests.vm.demo

demo-picture: demo
	@/usr/bin/python3 -m selftests.vm.demo --picture

check:
	@$(INSTALL_PACKAGES) $(TEST_PACKAGES)
	@selftests/run-tests $(ONLY_TARGETS)

check-all:
	@$(INSTALL_PACKAGES) $(TEST_PACKAGES) $(PEER_PACKAGES)
	@selftests/run-tests --all $(ONLY_TARGETS)

check-ci:
	@$(INSTALL_PACKAGES) $(TEST_PACKAGES) $(PEER_PACKAGES)
	@selftests/run-tests --ci $(ONLY_TARGETS)

check-decoder:
	@$(INSTALL_PACKAGES) $(TEST_PACKAGES)
	@WHOLE_KERNELS='$(or $(TARGETS),x86_64)' /usr/bin/python3 -m pytest -q -s \
		-p no:cacheprovider selftests/host/test_decoder.py -k whole

fuzz:
	@$(INSTALL_PACKAGES) $(TEST_PACKAGES) selftests/fuzz/packages
	@/usr/bin/python3 -m selftests.fuzz $(if $(FUZZ_SECONDS),--seconds '$(FUZZ_SECONDS)') $(FUZZERS)

check-deb: INSTALL_TEST := pc
check-readme: INSTALL_TEST := readme
check-deb check-readme:
	@$(INSTALL_PACKAGES) selftests/install/packages
	@$(AS_ROOT) env EMULATORS='$(EMULATORS)' /usr/bin/python3 -B -m pytest -v -s --tb=short \
		-p no:cacheprovider -k '$(ONLY)' selftests/install/test_$(INSTALL_TEST).py

check-ports: tools
	@$(INSTALL_PACKAGES) $(TEST_PACKAGES) tools/packaging/debian/packages qemu-user
	@/usr/bin/python3 -B -m pytest -q --tb=short -p no:cacheprovider -k '$(ONLY)' \
		selftests/install/test_ports.py

# How long "make soak" runs on each of its targets.
SOAK_MINUTES_x86_64-debug := 30
SOAK_MINUTES_armv7 := 10
soak:
	@$(INSTALL_PACKAGES) $(TEST_PACKAGES)
	@$(MAKE) -k soak-x86_64-debug soak-armv7

soak-%: SECONDS = $$((60 * $(or $(MINUTES),$(SOAK_MINUTES_$*),10)))
soak-%:
	selftests/run-tests --targets $* --extra-time $$((2 * $(SECONDS))) \
		--set STRESS_SECONDS=$(SECONDS) --set STRESS_SEED=$(or $(SEED),1) stress

bench:
	@$(INSTALL_PACKAGES) $(TEST_PACKAGES) $(PEER_PACKAGES)
	@selftests/bench/run

lint:
	@$(INSTALL_PACKAGES) $(TEST_PACKAGES) selftests/lint/packages
	@/usr/bin/python3 -m selftests.lint $(FILES)

include tools/packaging/packaging.mk

clean:
	rm -rf '$(BUILD)' Module.symvers modules.order compat_probes.h
	find . -name .git -prune -o -type f \( -name '*.o' -o -name '*.ko' -o -name '*.mod' \
		-o -name '*.mod.c' -o -name '.*.cmd' -o -name '.*.d' \) -exec rm -f {} +

help:
	@echo 'make [KDIR=] [ARCH= CROSS_COMPILE=]  the module and the tools'
	@echo 'make tools                           the tools alone, in build/host'
	@echo 'make install [DESTDIR=] [PREFIX=]    install both; install-tools, the tools alone'
	@echo 'make uninstall [DESTDIR=] [PREFIX=]  remove what that installed'
	@echo 'make deb [DEB_OPTIONS=]              Debian packages, in build/deb'
	@echo 'make dist                            a source archive, in build'
	@echo 'make demo                            profile bzip2 in an ARMv7 guest'
	@echo 'make demo-picture                    the same, and update the picture in the README'
	@echo 'make check [TARGETS=]                host tests, and two guests'
	@echo 'make check-ci [TARGETS=]             all tests, on the guests that gate a change'
	@echo 'make check-all [TARGETS=]            all tests, on every guest'
	@echo 'make check-decoder                   the x86 decoder against objdump, on a whole kernel'
	@echo 'make fuzz [FUZZERS=] [FUZZ_SECONDS=] fuzz each parser, for 10 minutes by default'
	@echo 'make check-deb [ONLY=]               install, use and purge in a new Debian guest'
	@echo 'make check-ports [ONLY=]             the packages for ARM, and the module for Linux 5.10'
	@echo 'make check-readme [ONLY=]            the demo and the tests in a new Debian chroot'
	@echo 'make soak [MINUTES=] [SEED=]         a long stress test, on two guests'
	@echo 'make lint [FILES=]                   style and static analysis'
	@echo 'make bench                           the cost of profiling, beside perf'
	@echo 'make deps                            install the Debian packages for all of these'
	@echo 'make clean                           remove what was built; downloads stay cached'
