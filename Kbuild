# SPDX-License-Identifier: GPL-2.0
# An out-of-tree build does not read our Kconfig, so its options are set here.
ifneq ($(KBUILD_EXTMOD),)
ifneq ($(filter 2.% 3.% 4.% $(addprefix 5.,0 1 2 3 4 5 6 7 8 9),$(VERSION).$(PATCHLEVEL)),)
$(error Linux $(VERSION).$(PATCHLEVEL) is too old: the module needs 5.10 or later. Update the kernel, or record with its perf, whose files opreport reads)
endif
ifeq ($(CONFIG_OPROFILE),y)
$(error This kernel has the old OProfile driver built in, which holds the name oprofilefs. Build the kernel without CONFIG_OPROFILE)
endif
CONFIG_OPROFILEFS := m
ifeq ($(CONFIG_X86)$(CONFIG_EVENT_TRACING),yy)
CONFIG_OPROFILEFS_PORTIO := y
ccflags-y += -DCONFIG_OPROFILEFS_PORTIO=1
endif
endif

obj-$(CONFIG_OPROFILEFS) += oprofile.o

op-source := $(if $(filter /% .%,$(src)),$(src),$(srctree)/$(src))

# One line for each layer, from the top down.
oprofile-y := $(addprefix fs/, access.o buffer.o module.o number_files.o status.o \
	super.o text_files.o unwind_rules.o)
oprofile-y += $(addprefix driver/control/, autostart.o backend_choice.o lifecycle.o \
	ring_sizes.o run_setup.o settings.o)
oprofile-y += $(addprefix driver/cpu/, counted_tasks.o cpu_info.o cpus.o totals.o watchdog.o)
# Every C file of the architecture is built, so a new PMU needs no line here.
oprofile-y += $(patsubst $(op-source)/%.c,%.o,$(sort $(wildcard $(op-source)/arch/$(SRCARCH)/*.c)))
# arm64's PMU is ARMv7's in all but the way to its registers.
oprofile-$(CONFIG_ARM64) += $(addprefix arch/arm/, armv7.o events.o irq.o native.o)
oprofile-y += $(addprefix driver/backend/, poll.o timer.o)
oprofile-y += $(addprefix driver/sample/, callchain.o sample.o selftest.o throttle.o)
oprofile-y += $(addprefix driver/record/, file_name.o loaded_code.o mapping.o opening.o \
	other_root.o preamble.o sideband.o sideband_ring.o snapshot.o)
oprofile-y += driver/run/run.o
oprofile-y += $(addprefix driver/rules/, epoch.o rule_cache.o)
oprofile-y += $(addprefix driver/buffer/, blob.o channel.o encode.o queue.o ring.o stream.o)
oprofile-y += driver/trace/trace.o
oprofile-y += driver/kernel/kernel_file.o
oprofile-y += driver/uapi/event_table.o

oprofile-$(CONFIG_EVENT_TRACING) += driver/kernel/cmdline.o driver/trace/boot_events.o
oprofile-$(CONFIG_TRACEPOINTS) += driver/kernel/hooks.o
oprofile-$(CONFIG_TRACEPOINTS) += $(addprefix driver/waits/, wait_pool.o wait_site.o waiters.o waits.o)
oprofile-$(CONFIG_KRETPROBES) += driver/record/mapping_hook.o
oprofile-$(CONFIG_PREEMPT_RT) += driver/record/late_names.o
oprofile-$(CONFIG_PERF_EVENTS) += driver/backend/perf.o
oprofile-$(CONFIG_OPROFILEFS_PORTIO) += $(addprefix arch/x86/portio/, trace.o \
	$(if $(CONFIG_KPROBES),access.o console.o control.o copies.o decode.o \
	scan.o sites.o,unavailable.o))

ccflags-y += -I$(op-source) -I$(obj)
asflags-y += -I$(op-source)

include $(op-source)/driver/kernel/probes.mk
