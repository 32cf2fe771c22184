// SPDX-License-Identifier: GPL-2.0
/* opcontrol --doctor: checks what this kernel and board can do, and says how to fix the rest. */
#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/utsname.h>

#include "tools/device/cmd/doctor.h"
#include "tools/device/module/dry_run.h"
#include "tools/device/module/model_events.h"
#include "tools/device/module/setup.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"

#define TRACE_EVENTS	"/sys/kernel/tracing/events"
#define LOCKDOWN	"/sys/kernel/security/lockdown"
#define ACPI_TABLES	"/sys/firmware/acpi/tables"
#define INDENT		"                        "

#define OK	"ok"
#define LACKS	"lacks"
#define NOTE	"note"

#define HOOKS_CURE \
	"build the kernel with CONFIG_KPROBES, CONFIG_FTRACE and CONFIG_KPROBE_EVENTS"
#define SIGNING_CURE \
	"enrol DKMS's key with \"mokutil --import /var/lib/dkms/mok.pub\" and reboot, or sign oprofile.ko with the kernel's scripts/sign-file"

static PRINTF_LIKE(3) void finding(const char *verdict, const char *topic, const char *format, ...)
{
	va_list values;

	printf("%-7s%-17s", verdict, topic);
	va_start(values, format);
	vprintf(format, values);
	va_end(values);
	putchar('\n');
}

static void lack(const char *topic, const char *what, const char *cure)
{
	finding(LACKS, topic, "%s", what);
	printf(INDENT "Cure: %s.\n", cure);
}

static bool file_has(const char *path, const char *text)
{
	char content[128];

	return read_file(AT_FDCWD, path, content, sizeof(content)) > 0 && strstr(content, text);
}

static void check_signing(bool is_loaded)
{
	bool enforced = file_has("/sys/module/module/parameters/sig_enforce", "Y") ||
			file_has(LOCKDOWN, "[integrity]") ||
			file_has(LOCKDOWN, "[confidentiality]");

	if (!enforced)
		finding(OK, "Module signing", "the kernel does not demand a signature");
	else if (is_loaded)
		finding(OK, "Module signing", "the kernel demands a signature, and has the module");
	else
		lack("Module signing", "the kernel loads only signed modules", SIGNING_CURE);
}

static int check_module(void)
{
	struct utsname system;
	int result = fs_mount();

	uname(&system);
	if (result)
		lack("Module", "oprofilefs cannot be mounted",
		     "install this kernel's headers, then oprofilefs-dkms or \"make install\"; dmesg says why a module was refused");
	else
		finding(OK, "Module", "loaded in Linux %s on %s", system.release, system.machine);
	check_signing(!result);
	return result;
}

static void check_counters(const struct op_cpu_desc *cpu)
{
	if (cpu_has_counters(cpu))
		finding(OK, "Counters", "%s (%s), %u slots", cpu->title, cpu->cpu_type,
			fs_slot_count());
	else
		lack("Counters", "there are none, so only time can be sampled",
		     "in a virtual machine, turn the virtual PMU on (KVM: -cpu host,pmu=on); on a PC, build the kernel with CONFIG_PERF_EVENTS; on a board, its firmware or hypervisor must leave the PMU to Linux");
}

static bool ran_on(const struct dry_run *run, const char *backend)
{
	return !strcmp(run->backend, backend);
}

static void check_backend(const struct op_cpu_desc *cpu, const struct dry_run *run)
{
	if (run->outcome == DRY_RUN_NOT_MADE)
		finding(NOTE, "Back end", "%s; no dry run was made, so as not to disturb a run",
			run->backend);
	else if (!run->stats.received)
		lack("Back end", "a dry run took no samples",
		     "see the module's reasons below, or try --backend=timer");
	/* The native back end finds its interrupt only in a device tree. */
	else if (ran_on(run, "perf") && !cpu_is_x86(cpu) && !name_exists(AT_FDCWD, ACPI_TABLES))
		lack("Back end", "perf, whose samples cost more than native ones",
		     "keep the kernel's PMU driver off: build without CONFIG_ARM_PMU, or on ARMv7 and ARMv8 boot with initcall_blacklist=armv7_pmu_driver_init,armv8_pmu_driver_init");
	else
		finding(OK, "Back end", "%s; a dry run took %" PRIu64 " samples", run->backend,
			run->stats.received);
	for (unsigned int i = 0; i < run->state.sentence_count; i++)
		printf(INDENT "%s\n", run->state.sentences[i]);
	if (run->state.refusal)
		printf(INDENT "The last start was refused: %s.\n", run->state.refusal);
}

static void check_interrupt(const struct op_cpu_desc *cpu, const struct dry_run *run)
{
	if (ran_on(run, "native") || ran_on(run, "perf"))
		finding(OK, "Interrupt", "overflows interrupt the CPU");
	else if (ran_on(run, "poll"))
		lack("Interrupt", "none arrives, so counters are polled and profiles approximate",
		     cpu_is_x86(cpu) ? "boot without nolapic" :
		     "give the device tree a pmu node with the interrupts of the SoC's manual; where none is wired, as on a Raspberry Pi 1, record for longer");
}

static void check_watchdog(const struct op_cpu_desc *cpu)
{
	if (!cpu_is_x86(cpu) || !cpu_has_counters(cpu))
		return;
	if (file_has("/proc/sys/kernel/nmi_watchdog", "1"))
		lack("NMI watchdog", "it holds a counter, which rules out the native back end",
		     "run \"sysctl kernel.nmi_watchdog=0\", or boot with nmi_watchdog=0");
	else
		finding(OK, "NMI watchdog", "off, so it holds no counter");
}

static void check_mappings(const struct dry_run *run)
{
	if ((run->state.lacks_task_hooks || run->state.lacks_mapping_hook) &&
	    name_exists(AT_FDCWD, "/proc/sys/kernel/perf_event_paranoid")) {
		finding(OK, "Mappings", "operf and oprofiled get them from perf events");
		lack("Table unwinding", "every sample copies its stack, which costs more", HOOKS_CURE);
	} else if (run->state.maps_are_partial) {
		lack("Mappings", "short-lived processes get no symbols",
		     "build the kernel with CONFIG_PERF_EVENTS");
	} else if (run->outcome == DRY_RUN_MADE) {
		finding(OK, "Mappings", "every process and mapping is reported");
	}
}

static void check_call_graphs(const struct op_cpu_desc *cpu, const struct dry_run *run)
{
	if (run->outcome != DRY_RUN_MADE)
		return;
	finding(OK, "Call graphs", "for programs built with %s", cpu_is_x86(cpu) ?
		"unwind tables, as is usual" : "-funwind-tables or -g");
	if (!run->kernel_samples)
		return;
	if (run->kernel_chains_cut == run->kernel_samples)
		lack("Kernel stacks", "the kernel's own callers cannot be found",
		     cpu_is_x86(cpu) ? "build the kernel with CONFIG_UNWINDER_FRAME_POINTER" :
				       "build the kernel with CONFIG_UNWINDER_ARM");
	else
		finding(OK, "Kernel stacks", "the kernel's own callers are found");
}

static void check_kernel_symbols(void)
{
	if (!name_exists(AT_FDCWD, "/proc/kallsyms"))
		lack("Kernel symbols", "there is no /proc/kallsyms",
		     "build the kernel with CONFIG_KALLSYMS, or give opreport --vmlinux=FILE");
	else if (file_has("/proc/sys/kernel/kptr_restrict", "2"))
		lack("Kernel symbols", "the kernel hides its addresses",
		     "run \"sysctl kernel.kptr_restrict=1\"");
	else
		finding(OK, "Kernel symbols", "/proc/kallsyms has them");
}

static void check_port_io(const struct op_cpu_desc *cpu)
{
	if (!cpu_is_x86(cpu))
		finding(NOTE, "Port I/O", "this architecture has no I/O ports");
	else if (file_has(LOCKDOWN, "[confidentiality]"))
		lack("Port I/O", "lockdown forbids tracing",
		     "boot without lockdown=confidentiality");
	else if (name_exists(AT_FDCWD, TRACE_EVENTS "/portio"))
		finding(OK, "Port I/O", "the events are in " TRACE_EVENTS "/portio");
	else if (name_exists(AT_FDCWD, "/sys/kernel/tracing") &&
		 !name_exists(AT_FDCWD, TRACE_EVENTS))
		lack("Port I/O", "tracefs is not mounted",
		     "run \"mount -t tracefs nodev /sys/kernel/tracing\"");
	else
		lack("Port I/O", "the module was built without these trace events",
		     "build the kernel with CONFIG_FTRACE and CONFIG_ENABLE_DEFAULT_TRACERS, then the module again");
}

static void check_event_names(const struct op_cpu_desc *cpu)
{
	if (!cpu_is_x86(cpu) || !cpu_has_counters(cpu))
		return;
	if (model_events_are_installed())
		finding(OK, "Event names", "model-specific ones come from libpfm4");
	else
		lack("Event names", "model-specific events can be given only as raw codes",
		     "install libpfm4-dev, then build and install the tools again");
}

static int examine(void)
{
	const struct op_cpu_desc *cpu = setup_cpu();
	static struct dry_run run;

	if (!cpu)
		return -1;
	dry_run_make(&run);
	check_counters(cpu);
	check_backend(cpu, &run);
	check_interrupt(cpu, &run);
	check_watchdog(cpu);
	check_mappings(&run);
	check_call_graphs(cpu, &run);
	check_kernel_symbols();
	check_port_io(cpu);
	check_event_names(cpu);
	return run.outcome == DRY_RUN_NOT_MADE || run.stats.received ? 0 : -1;
}

int doctor(void)
{
	bool was_mounted = fs_is_mounted();
	int result;

	if (require_privilege() || check_module())
		return -1;
	result = examine();
	return !was_mounted && fs_unmount() ? -1 : result;
}
