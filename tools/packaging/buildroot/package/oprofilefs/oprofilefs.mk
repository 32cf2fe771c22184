################################################################################
#
# oprofilefs
#
################################################################################

# SPDX-License-Identifier: GPL-2.0

# The source is the tree that this file is in.
OPROFILEFS_SITE = $(BR2_EXTERNAL_OPROFILEFS_PATH)/../../..
OPROFILEFS_SITE_METHOD = local
OPROFILEFS_OVERRIDE_SRCDIR_RSYNC_EXCLUSIONS = --exclude=/build --exclude='*.o' --exclude='*.ko'
OPROFILEFS_LICENSE = GPL-2.0
OPROFILEFS_LICENSE_FILES = LICENSE

ifeq ($(BR2_PACKAGE_LIBPFM4),y)
OPROFILEFS_DEPENDENCIES += libpfm4
endif

# These kernel options let the module see every new process and mapping, and give
# kernel samples their symbols. Up to Linux 5.11, CONFIG_OPROFILE is another driver
# with the same names.
define OPROFILEFS_LINUX_CONFIG_FIXUPS
	$(call KCONFIG_ENABLE_OPT,CONFIG_FTRACE)
	$(call KCONFIG_ENABLE_OPT,CONFIG_HIGH_RES_TIMERS)
	$(call KCONFIG_ENABLE_OPT,CONFIG_KALLSYMS)
	$(call KCONFIG_ENABLE_OPT,CONFIG_KPROBES)
	$(call KCONFIG_ENABLE_OPT,CONFIG_KPROBE_EVENTS)
	$(call KCONFIG_ENABLE_OPT,CONFIG_PERF_EVENTS)
	$(call KCONFIG_DISABLE_OPT,CONFIG_OPROFILE)
endef

OPROFILEFS_TOOLS = $(TARGET_MAKE_ENV) $(MAKE) -C $(@D)/tools/device $(TARGET_CONFIGURE_OPTS) \
	O=$(@D)/build/target STATIC=

define OPROFILEFS_BUILD_CMDS
	$(OPROFILEFS_TOOLS)
endef

define OPROFILEFS_INSTALL_TARGET_CMDS
	$(OPROFILEFS_TOOLS) DESTDIR=$(TARGET_DIR) PREFIX=/usr install
endef

$(eval $(kernel-module))
$(eval $(generic-package))
