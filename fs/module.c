// SPDX-License-Identifier: GPL-2.0
/* Loads and unloads the module. This is in fs/ because it must call into every layer below. */
#include <linux/module.h>

#include "driver/control/autostart.h"
#include "driver/control/lifecycle.h"
#include "driver/cpu/cpu_info.h"
#include "driver/run/arch.h"
#include "driver/trace/boot_events.h"
#include "driver/trace/portio_hooks.h"
#include "fs/oprofilefs.h"

static bool timer;
module_param(timer, bool, 0444);
MODULE_PARM_DESC(timer, "Preselect the timer back end");

static int __init oprofile_init(void)
{
	int err;

	/* When built into the kernel, op_tracing_init() has already run as an early initcall. */
	err = __is_defined(MODULE) ? op_tracing_init() : 0;
	if (err)
		goto exit_tracing;
	op_settings_init(timer ? OP_TIMER : OP_AUTO);
	err = op_cpu_info_init();
	if (err)
		goto exit_tracing;
	err = op_control_init();
	if (err)
		goto exit_arch;
	err = register_filesystem(&op_fs_type);
	if (err == -EBUSY)
		pr_err("oprofile: the kernel's own OProfile driver holds the name oprofilefs; build the kernel without CONFIG_OPROFILE\n");
	if (err)
		goto exit_control;
	op_autostart();
	return 0;

exit_control:
	op_control_exit();
exit_arch:
	op_arch_exit();
exit_tracing:
	op_portio_exit();
	return err;
}

static void __exit oprofile_exit(void)
{
	unregister_filesystem(&op_fs_type);
	op_control_exit();
	op_arch_exit();
	op_portio_exit();
}

/*
 * When built into the kernel, start late so that the kernel's own PMU driver binds first,
 * as it does when we are a module.
 */
late_initcall(oprofile_init);
module_exit(oprofile_exit);

MODULE_ALIAS_FS("oprofilefs");
MODULE_DESCRIPTION("Sampling profiler driven through oprofilefs");
MODULE_LICENSE("GPL");
MODULE_VERSION(OP_VERSION);
