// SPDX-License-Identifier: GPL-2.0
/* Keeps a list of the kernel's and modules' code, and arms it while a portio event is on. */
#define pr_fmt(fmt) "oprofile: " fmt

#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/rculist.h>
#include <linux/security.h>
#include <linux/seq_file.h>
#include <linux/slab.h>
#include <asm/sections.h>

#include "arch/x86/portio/portio.h"
#include "arch/x86/portio/trace.h"
#include "driver/kernel/compat.h"
#include "driver/kernel/memory.h"
#include "driver/trace/context.h"
#include "driver/trace/portio_hooks.h"

/* While this is held no listed module can be unloaded, because our module notifier takes it. */
static DEFINE_MUTEX(lock);
static LIST_HEAD(regions);
static unsigned int events_on;
/* Set between our init and exit. The kernel may enable or disable the events outside that time. */
static bool ready;
static bool armed, ever_armed, kernel_listed;
/*
 * Some code could not be listed for lack of memory. Arming again does not find it, so
 * this stays set.
 */
static bool code_is_unlisted;
static const char *error;

static int fail(int err, const char *reason)
{
	error = reason;
	pr_err("cannot trace port I/O: %s\n", reason);
	return err;
}

static struct op_region *add_region(struct module *module, const void *start, size_t size,
				    bool init, gfp_t gfp)
{
	struct op_region *region = kzalloc(sizeof(*region), gfp);

	if (!region) {
		code_is_unlisted |= module || init;
		return NULL;
	}
	region->module = module;
	region->start = (unsigned long)start;
	region->end = region->start + size;
	region->init = init;
	INIT_LIST_HEAD(&region->sites);
	/*
	 * Kprobes looks up its newest probes fastest. Arm the kernel's regions first, so
	 * that a hit in a module costs the same whether it loaded before or after arming.
	 */
	list_add_tail(&region->node, module ? &regions : regions.next);
	return region;
}

static void remove_region(struct op_region *region)
{
	op_region_forget(region);
	list_del(&region->node);
	kfree(region);
}

#ifdef MODULE
/* Looks up a symbol. register_kprobe() resolves the name even if it then refuses the address. */
static const char *address_of(const char *name)
{
	struct kprobe probe = { .symbol_name = name, .flags = KPROBE_FLAG_DISABLED };

	if (!register_kprobe(&probe))
		unregister_kprobe(&probe);
	return (const char *)probe.addr;
}

static int add_kernel(void)
{
	const char *start = address_of("_stext");
	/* _etext is found only with KALLSYMS_ALL. Otherwise the scan ends where the symbols do. */
	const char *end = address_of("_etext") ?: (const char *)ULONG_MAX;

	if (!start)
		return fail(-ENOENT, "kprobes cannot find the kernel's code");
	return add_region(NULL, start, end - start, false, OP_GFP) ? 0 : -ENOMEM;
}
#else
static int add_kernel(void)
{
	if (!add_region(NULL, _stext, _etext - _stext, false, OP_GFP))
		return -ENOMEM;
	if (system_state < SYSTEM_FREEING_INITMEM &&
	    !add_region(NULL, _sinittext, _einittext - _sinittext, true, OP_GFP))
		fail(-ENOMEM, "there was no memory to cover the kernel's init code");
	return 0;
}
#endif

static void disarm(void)
{
	struct op_region *region;

	list_for_each_entry(region, &regions, node)
		op_region_disarm(region);
	armed = false;
	WRITE_ONCE(op_clock_may_be_probed, false);
}

static bool is_freed(const struct op_region *region)
{
	return region->init && !region->module && system_state >= SYSTEM_FREEING_INITMEM;
}

static int arm(void)
{
	struct op_region *region;
	int err;

	if (security_locked_down(LOCKDOWN_KPROBES))
		return fail(-EPERM, "the kernel is locked down");
	if (op_tp_printk && !op_console_ports_known())
		return fail(-EDEADLK,
			    "tp_printk is set and the console's ports are unknown; use ttyS0 to ttyS3, or console=uart,io,PORT");
	err = kernel_listed ? 0 : add_kernel();
	if (err)
		return err;
	kernel_listed = true;
	ever_armed = true;
	WRITE_ONCE(op_clock_may_be_probed, true);

	list_for_each_entry(region, &regions, node) {
		err = is_freed(region) ? 0 : op_region_arm(region);
		if (err) {
			disarm();
			return fail(err, "there is no memory");
		}
	}
	armed = true;
	error = code_is_unlisted ? "there was no memory to cover some code" : NULL;
	return 0;
}

int op_portio_event_on(void)
{
	int err;

	mutex_lock(&lock);
	err = ready && !armed ? arm() : 0;
	if (!err)
		events_on++;
	mutex_unlock(&lock);
	return err;
}

void op_portio_event_off(void)
{
	mutex_lock(&lock);
	if (!--events_on && armed)
		disarm();
	mutex_unlock(&lock);
}

#ifdef CONFIG_MODULES
static void add_module_code(struct module *module, bool init, gfp_t gfp)
{
	struct op_region *region;

	if (module == THIS_MODULE)
		return;
	list_for_each_entry(region, &regions, node)
		if (region->module == module && region->init == init)
			return;
	if (init)
		region = add_region(module, op_module_init_text(module),
				    op_module_init_text_size(module), true, gfp);
	else
		region = add_region(module, op_module_text(module), op_module_text_size(module),
				    false, gfp);
	if (!region || (armed && op_region_arm(region)))
		fail(-ENOMEM, "there was no memory to cover a module");
}

static int on_module_arrival(struct notifier_block *block, unsigned long state, void *module)
{
	mutex_lock(&lock);
	/* Add the code on LIVE too, in case the module was half loaded when we registered. */
	if (state != MODULE_STATE_GOING)
		add_module_code(module, false, OP_GFP);
	if (state == MODULE_STATE_COMING)
		add_module_code(module, true, OP_GFP);
	mutex_unlock(&lock);
	return NOTIFY_DONE;
}

static int on_module_departure(struct notifier_block *block, unsigned long state, void *module)
{
	struct op_region *region, *next;

	mutex_lock(&lock);
	list_for_each_entry_safe(region, next, &regions, node)
		if (region->module == module &&
		    (state == MODULE_STATE_GOING || (state == MODULE_STATE_LIVE && region->init)))
			remove_region(region);
	mutex_unlock(&lock);
	return NOTIFY_DONE;
}

/*
 * These run on either side of the module notifier of kprobes, which has priority 0.
 * Arrivals come after it, because it must read a new module's blacklist first. Departures
 * come before it, because it forgets the probes in init code without removing their
 * breakpoints, and asynchronous work can still be running that code.
 */
static struct notifier_block arrivals = { .notifier_call = on_module_arrival, .priority = -1 };
static struct notifier_block departures = { .notifier_call = on_module_departure, .priority = 1 };

/*
 * The head of the module list is not exported, so walk the list from our own entry. When
 * built in, we start before any module is loaded.
 */
static void add_loaded_modules(void)
{
#ifdef MODULE
	struct module *module;

	rcu_read_lock();
	list_for_each_entry_rcu(module, &THIS_MODULE->list, list)
		if (op_in_module_space((unsigned long)&module->list) &&
		    READ_ONCE(module->state) == MODULE_STATE_LIVE)
			add_module_code(module, false, GFP_ATOMIC | __GFP_NOWARN);
	rcu_read_unlock();
#endif
}

static void follow_modules(void)
{
	register_module_notifier(&departures);
	register_module_notifier(&arrivals);
	mutex_lock(&lock);
	add_loaded_modules();
	mutex_unlock(&lock);
}

static void leave_modules(void)
{
	unregister_module_notifier(&arrivals);
	unregister_module_notifier(&departures);
}
#else
static void follow_modules(void) { }
static void leave_modules(void) { }
#endif

int op_portio_init(const char *command_line)
{
	int err = op_find_console_ports(command_line);

	if (err)
		return err;
	follow_modules();
	mutex_lock(&lock);
	ready = true;
	if (events_on)
		arm();
	mutex_unlock(&lock);
	return code_is_unlisted ? -ENOMEM : 0;
}

void op_portio_exit(void)
{
	struct op_region *region, *next;

	/*
	 * Disarm first: once the notifiers are gone, a probed module could be unloaded
	 * unnoticed.
	 */
	mutex_lock(&lock);
	ready = false;
	disarm();
	mutex_unlock(&lock);
	leave_modules();

	mutex_lock(&lock);
	list_for_each_entry_safe(region, next, &regions, node)
		remove_region(region);
	mutex_unlock(&lock);
	/* Wait for tasks that were preempted inside copies.S, which is about to be unloaded. */
	if (ever_armed)
		synchronize_rcu_tasks();
}

int op_portio_show(struct seq_file *out)
{
	if (mutex_lock_killable(&lock))
		return -EINTR;
	seq_printf(out, "state: %s\n", armed ? "on" : "off");
	if (error)
		seq_printf(out, "error: %s\n", error);
	op_regions_show(out, &regions);
	mutex_unlock(&lock);
	return 0;
}
