# SPDX-License-Identifier: GPL-2.0
# Outside a kernel tree nothing sets the options.
ifneq ($(KBUILD_EXTMOD),)
CONFIG_OPROFILEFS := m
ifeq ($(CONFIG_X86)$(CONFIG_EVENT_TRACING),yy)
CONFIG_OPROFILEFS_PORTIO := y
ccflags-y += -DCONFIG_OPROFILEFS_PORTIO=1
endif
endif

obj-$(CONFIG_OPROFILEFS) += oprofile.o

oprofile-y := $(addprefix fs/, access.o buffer.o control.o module.o numbers.o \
	super.o)
oprofile-y += $(addprefix driver/control/, autostart.o backend_choice.o lifecycle.o \
	run.o settings.o)
oprofile-y += $(addprefix driver/cpu/, cpu_info.o cpus.o selftest.o throttle.o watchdog.o)
oprofile-y += $(addprefix driver/backend/, poll.o timer.o)
oprofile-y += $(addprefix driver/record/, callchain.o mapping.o opening.o preamble.o \
	sample.o sideband.o snapshot.o)
oprofile-y += $(addprefix driver/buffer/, blob.o channel.o encode.o queue.o ring.o stream.o)
oprofile-y += driver/trace/trace.o driver/kernel/kernel_file.o driver/uapi/event_table.o
oprofile-$(CONFIG_EVENT_TRACING) += driver/kernel/cmdline.o driver/trace/boot_events.o
oprofile-$(CONFIG_PERF_EVENTS) += driver/backend/perf.o
oprofile-$(CONFIG_ARM) += $(addprefix arch/arm/, armv6.o armv7.o events.o \
	identify.o irq.o native.o stack.o)
oprofile-$(CONFIG_X86) += $(addprefix arch/x86/, amd.o events.o identify.o \
	intel.o native.o ownership.o stack.o)
oprofile-$(CONFIG_OPROFILEFS_PORTIO) += $(addprefix arch/x86/portio/, trace.o \
	$(if $(CONFIG_KPROBES),access.o console.o control.o copies.o decode.o \
	scan.o sites.o,unavailable.o))

op-source := $(if $(filter /% .%,$(src)),$(src),$(srctree)/$(src))
ccflags-y += -I$(op-source) -I$(obj)
asflags-y += -I$(op-source)

include $(op-source)/driver/kernel/probes.mk
