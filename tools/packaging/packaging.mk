# SPDX-License-Identifier: GPL-2.0
# Included by the top Makefile: installing, the source archive and the Debian packages.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^.define OP_VERSION.*"\(.*\)"/\1/p' driver/uapi/abi.h)
DIST := oprofilefs-$(VERSION)

RELEASE = $(or $(shell sed -n 's/^.define UTS_RELEASE "\(.*\)"/\1/p' \
	'$(KDIR)/include/generated/utsrelease.h' 2>/dev/null),$(shell uname -r))
MODULES = $(DESTDIR)/lib/modules/$(RELEASE)
# Up to 5.11 the kernel may have an oprofile.ko of its own. depmod prefers one in updates/ to that.
MODULE_DIR = $(if $(shell grep -s '^CONFIG_OPROFILE=m' '$(KDIR)/include/config/auto.conf'),updates,extra)
SHARE = $(DESTDIR)$(PREFIX)/share
COMPLETED = ocount operf ophelp oprofiled optop $(notdir $(wildcard tools/host/op*))

# $(call refresh,COMMAND) runs depmod or ldconfig, unless DESTDIR names another root.
refresh = $(if $(DESTDIR),,$(1) || echo "Now run as root: $(1)" >&2)

.PHONY: install install-module install-tools install-board-tools install-host-tools \
	install-manual uninstall dist deb

install: install-module install-tools

# Install through kbuild, which signs and compresses the module if the kernel is configured
# to. Its call of depmod needs System.map, which a headers package lacks, so we run our own.
install-module: module
	$(MAKE) -C '$(KDIR)' M='$(CURDIR)' MODLIB='$(MODULES)' INSTALL_MOD_DIR=$(MODULE_DIR) \
		cmd_depmod=: modules_install
	$(call refresh,depmod -a $(RELEASE))

install-tools: $(if $(CROSS_COMPILE),install-board-tools,install-host-tools install-manual)

install-board-tools: cross-tools
	@$(MAKE) -C tools/device $(CROSS) PREFIX='$(PREFIX)' install

install-host-tools: tools
	@$(MAKE) -C tools/device $(NATIVE) PREFIX='$(PREFIX)' install
	@$(MAKE) -C tools/host $(NATIVE) PREFIX='$(PREFIX)' install
	$(call refresh,ldconfig)

install-manual:
	for page in Documentation/man/*.[0-9]; do \
		install -D -m 644 -t "$(SHARE)/man/man$${page##*.}" $$page || exit; \
	done
	install -D -m 644 -t '$(SHARE)/doc/oprofilefs' Documentation/*.rst
	install -D -m 644 tools/packaging/completion.bash \
		'$(SHARE)/bash-completion/completions/opcontrol'
	for name in $(COMPLETED); do \
		ln -sf opcontrol "$(SHARE)/bash-completion/completions/$$name" || exit; \
	done

# Install into an empty directory to learn which files are ours. A written list could go stale.
uninstall:
	@set -e; stage=$$(mktemp -d); trap 'rm -rf "$$stage"' EXIT; \
	$(MAKE) -s install-tools DESTDIR="$$stage"; \
	find "$$stage" \( ! -type d -o -name simpleperf_report \) -printf '/%P\n' | \
		while IFS= read -r path; do rm -rfv '$(DESTDIR)'"$$path" || exit; done
	@rmdir '$(SHARE)/doc/oprofilefs' '$(DESTDIR)$(PREFIX)/libexec/oprofilefs' 2>/dev/null || :
	@for module in '$(MODULES)'/updates/oprofile.ko* '$(MODULES)'/extra/oprofile.ko*; do \
		[ -e "$$module" ] || continue; \
		rm -v "$$module" && { $(or $(call refresh,depmod -a $(RELEASE)),:); } || exit; \
	done

# An unpacked source archive has no .git, so there we list the files that .gitignore allows.
LIST_SOURCES = $(if $(wildcard .git),git ls-files --cached --others --exclude-standard, \
	find . -type f | cut -c 3- | grep -Ev "$$(sed -e 's/\./\\./g; s/\*/[^\/]*/g' \
		-e 's/^[^\/]/(^|\/)&/; s/^\//^/; s/[^\/]$$/&$$/' .gitignore)")

dist:
	@mkdir -p '$(BUILD)'
	@$(LIST_SOURCES) | LC_ALL=C sort | tar --create --gzip --files-from=- \
		--file='$(BUILD)/$(DIST).tar.gz' --transform='s,^,$(DIST)/,S' \
		--owner=0 --group=0 --numeric-owner --mode=go=rX
	@echo 'The archive is build/$(DIST).tar.gz.'

deb: dist
	@$(INSTALL_PACKAGES) $(TOOLS_PACKAGES) tools/packaging/debian/packages
	rm -rf '$(BUILD)/deb' && mkdir '$(BUILD)/deb'
	tar -x -f '$(BUILD)/$(DIST).tar.gz' -C '$(BUILD)/deb'
	cd '$(BUILD)/deb/$(DIST)' && cp -R tools/packaging/debian . && \
	printf '%s\n\n  * Version %s.\n\n -- %s  %s\n' \
		'oprofilefs ($(VERSION)) unstable; urgency=medium' $(VERSION) \
		"$$(sed -n 's/^Maintainer: //p' debian/control)" \
		"$$(date -R $${SOURCE_DATE_EPOCH:+-d @$$SOURCE_DATE_EPOCH})" >debian/changelog && \
	env -u MAKEFLAGS -u MAKELEVEL -u PREFIX -u DESTDIR -u CROSS_COMPILE \
		dpkg-buildpackage --build=binary --no-sign --no-pre-clean $(DEB_OPTIONS)
	rm -rf '$(BUILD)/deb/$(DIST)'
