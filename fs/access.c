// SPDX-License-Identifier: GPL-2.0
/* Checks the privilege of callers, and copies in what they write. */
#include <linux/capability.h>
#include <linux/pid_namespace.h>
#include <linux/security.h>
#include <linux/uaccess.h>

#include "fs/oprofilefs.h"

/*
 * Both the task that opened the file and the one that uses it must be privileged.
 * Otherwise a user could open the file and redirect a setuid program's output into it.
 * Other pid namespaces are refused because records carry the pids of the initial one, and
 * would show a container the rest of the machine.
 */
int op_check_privilege(const struct file *file)
{
	if (!capable(CAP_SYS_ADMIN) || !file_ns_capable(file, &init_user_ns, CAP_SYS_ADMIN) ||
	    task_active_pid_ns(current) != &init_pid_ns)
		return -EPERM;
	return security_locked_down(LOCKDOWN_PERF);
}

/*
 * Checks privilege, then copies the written text into @word, which has @size bytes.
 * Returns the text without surrounding blanks, or an error pointer. Writes do not advance
 * the file position, so a program can keep one descriptor open for many writes.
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
