# SPDX-License-Identifier: GPL-2.0
# Compiles each section of probes.c; those that build become HAVE_* in
# compat_probes.h. The section BASELINE must build: otherwise the compiler
# command itself is broken, and every probe would wrongly fail.
op-probes := $(op-source)/driver/kernel/probes.c
op-probe-cc = $(CC) $(NOSTDINC_FLAGS) $(LINUXINCLUDE) $(KBUILD_CPPFLAGS) \
	$(KBUILD_CFLAGS) -include $(srctree)/include/linux/compiler_types.h \
	-DKBUILD_MODNAME='"probe"' -Wno-error -Wno-missing-prototypes \
	-Werror=implicit-function-declaration \
	-Werror=incompatible-pointer-types -fsyntax-only $(op-probes)

quiet_cmd_op_probes = PROBE   $@
      cmd_op_probes = $(op-probe-cc) -DPROBE_BASELINE; \
	for name in $$(sed -n 's/^.ifdef PROBE_//p' $(op-probes)); do \
		if $(op-probe-cc) -DPROBE_$$name 2>/dev/null; then \
			echo "$(pound)define HAVE_$$name 1"; \
		fi; \
	done > $@

$(obj)/compat_probes.h: $(op-probes) FORCE
	$(call if_changed,op_probes)

$(addprefix $(obj)/,$(oprofile-y)): $(obj)/compat_probes.h
targets += compat_probes.h
clean-files += compat_probes.h
