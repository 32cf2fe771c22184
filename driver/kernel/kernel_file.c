// SPDX-License-Identifier: GPL-2.0
/*
 * Reads a file of procfs or sysfs, for facts that the kernel shows to user space but does
 * not export to modules. It uses a private mount, because /proc and /sys may not be
 * mounted yet, or may hold something else.
 */
#include <linux/fs.h>
#include <linux/module.h>
#include <linux/mount.h>

#include "driver/kernel/compat.h"
#include "driver/kernel/kernel_file.h"

static ssize_t read_from(struct vfsmount *mount, const char *path, char *to, size_t size)
{
	struct file *file = file_open_root_mnt(mount, path, O_RDONLY, 0);
	loff_t position = 0;
	ssize_t count;

	if (IS_ERR(file))
		return PTR_ERR(file);
	do {
		count = kernel_read(file, to + position, size - position, &position);
	} while (count > 0 && position < size);
	filp_close(file, NULL);
	return count < 0 ? count : position;
}

ssize_t op_read_kernel_file(const char *file_system, const char *path, char *to, size_t size)
{
	struct file_system_type *type = get_fs_type(file_system);
	struct vfsmount *mount;
	ssize_t count;

	if (!type)
		return -ENODEV;
	mount = vfs_kern_mount(type, SB_KERNMOUNT, file_system, NULL);
	module_put(type->owner);
	if (IS_ERR(mount))
		return PTR_ERR(mount);
	count = read_from(mount, path, to, size);
	mntput(mount);
	return count;
}

/*
 * Android kernels export kernel_read() and other file functions in a namespace, which some
 * trees call by its macro's name. Elsewhere these imports have no effect. MODULE_IMPORT_NS()
 * is not used, because it takes a bare word before Linux 6.13 and a string since.
 */
MODULE_INFO(import_ns, "VFS_internal_I_am_really_a_filesystem_and_am_NOT_a_driver");
MODULE_INFO(import_ns, "ANDROID_GKI_VFS_EXPORT_ONLY");
