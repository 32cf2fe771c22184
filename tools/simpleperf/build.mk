# SPDX-License-Identifier: GPL-2.0
# Included by tools/host/Makefile: builds and installs libsimpleperf_report.so,
# with its header, pkg-config file and Python module.

LIBDIR		?= $(PREFIX)/lib
# The first directory under PREFIX that the system's Python searches, or else Debian's usual one.
PYTHONDIR	?= $(or $(firstword $(filter $(PREFIX)/lib/python3%, \
		   $(shell /usr/bin/python3 -c 'import site; print(*site.getsitepackages())' \
			   2>/dev/null))),$(PREFIX)/lib/python3/dist-packages)

DROP_IN		:= $(OUT)/lib/libsimpleperf_report.so
DROP_IN_SOURCE	:= $(ROOT)/tools/simpleperf
ALL		+= $(DROP_IN)

$(DROP_IN): $(call objects,$(DROP_IN_SOURCE)) $(LIBRARY)
	$(LINK) -shared -Wl,-soname,$(@F) -Wl,--exclude-libs,ALL

.PHONY: install-library
install: install-library
install-library: $(DROP_IN)
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $<
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/include" $(DROP_IN_SOURCE)/simpleperf_report.h
	install -D -m 644 -t "$(DESTDIR)$(PYTHONDIR)/simpleperf_report" \
		$(wildcard $(DROP_IN_SOURCE)/simpleperf_report/*.py) \
		$(DROP_IN_SOURCE)/simpleperf_report/py.typed
	install -d "$(DESTDIR)$(LIBDIR)/pkgconfig"
	printf '%s\n' 'Name: simpleperf_report' \
		'Description: The samples of a perf.data, with their symbols' \
		"Version: $$(sed -n 's/^#define OP_VERSION.*"\(.*\)"/\1/p' $(ROOT)/driver/uapi/abi.h)" \
		'Cflags: -I$(PREFIX)/include' 'Libs: -L$(LIBDIR) -lsimpleperf_report' \
		> "$(DESTDIR)$(LIBDIR)/pkgconfig/simpleperf_report.pc"
