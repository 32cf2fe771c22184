// SPDX-License-Identifier: GPL-2.0
/* The file `buffer`, from which the recording is read. */
#include <linux/module.h>
#include <linux/security.h>

#include "driver/buffer/stream.h"
#include "driver/control/lifecycle.h"
#include "fs/oprofilefs.h"

static int open_buffer(struct inode *inode, struct file *file)
{
	/* Refuse a write-only open: it could read nothing, yet closing it would stop sampling. */
	if (!(file->f_mode & FMODE_READ))
		return -EINVAL;
	return op_check_privilege(file) ?: stream_open(inode, file) ?: op_control_open_reader();
}

static ssize_t read_buffer(struct file *file, char __user *to, size_t count, loff_t *unused)
{
	/* Check again on each read, since the kernel can be locked down after the open. */
	return security_locked_down(LOCKDOWN_PERF) ?:
	       op_stream_read(to, count, file->f_flags & O_NONBLOCK);
}

static int release_buffer(struct inode *inode, struct file *file)
{
	op_control_close_reader();
	return 0;
}

const struct file_operations op_buffer_fops = {
	.owner		= THIS_MODULE,
	.open		= open_buffer,
	.read		= read_buffer,
	.poll		= op_stream_poll,
	.release	= release_buffer,
};
