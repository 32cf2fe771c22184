// SPDX-License-Identifier: GPL-2.0
/* The checks that everything from user space passes. */
#include <linux/capability.h>
#include <linux/pid_namespace.h>
#include <linux/security.h>
#include <linux/uaccess.h>

#include "fs/oprofilefs.h"

/*
 * Both the opener and the writer must be privileged, or a setuid program's
 * output could be pointed here. Records carry the ids of the first pid
 * namespace, and would show a container the rest of the machine.
 */
int op_check_privilege(const struct file *file)
{
	if (!capable(CAP_SYS_ADMIN) || !file_ns_capable(file, &init_user_ns, CAP_SYS_ADMIN) ||
	    task_active_pid_ns(current) != &init_pid_ns)
		return -EPERM;
	return security_locked_down(LOCKDOWN_PERF);
}

/*
 * Returns what a privileged write holds, without the blanks around it, or an
 * error pointer. @word has @size bytes. Writes never move the position,
 * so one descriptor serves for many.
 */
char *op_take_word(struct file *file, char *word, size_t size, const char __user *from,
		   size_t count, loff_t position)
{
	int err = op_check_privilege(file);

	if (err)
		return ERR_PTR(err);
	if (position || count >= size)
		return ERR_PTR(-EINVAL);
	if (copy_from_user(word, from, count))
		return ERR_PTR(-EFAULT);
	word[count] = '\0';
	return strlen(word) == count ? strim(word) : ERR_PTR(-EINVAL);
}
