// SPDX-License-Identifier: GPL-2.0
/* Gives a mapping the path of its file, as the calling task sees it. */
#include <linux/dcache.h>
#include <linux/fs_struct.h>
#include <linux/jiffies.h>
#include <linux/sched.h>

#include "driver/kernel/compat.h"
#include "driver/record/file_name.h"

void op_name_file(struct op_mapping *mapping, struct file *file, char *path)
{
	mapping->name = d_path(op_file_path(file), path, PATH_MAX);
	if (IS_ERR(mapping->name))
		mapping->name = "//toolong";
	mapping->name_length = strlen(mapping->name);
}

/*
 * A loader maps each file several times in a row, and the look-up is most of what a
 * mapping costs us. The cached path holds until a rename, an unlink or a chroot. Moves of
 * mounts are not visible to modules, so it also expires with the next tick. The inode's
 * number and the name's hash tell a reused dentry from the old one.
 */
void op_name_file_cached(struct op_mapping *mapping, struct file *file,
			 struct op_name_cache *cache)
{
	unsigned int renames = raw_read_seqcount(&rename_lock.seqcount);
	const struct dentry *root = READ_ONCE(current->fs->root.dentry);
	const struct path *path = op_file_path(file);
	bool unlinked = d_unlinked(path->dentry);
	unsigned long tick = jiffies;
	u64 name_hash = path->dentry->d_name.hash_len;

	if (cache->dentry == path->dentry && cache->mount == path->mnt && cache->root == root &&
	    cache->inode == (unsigned long)mapping->inode && cache->tick == tick &&
	    cache->name_hash == name_hash && cache->renames == renames &&
	    cache->unlinked == unlinked) {
		mapping->name = cache->name;
		mapping->name_length = cache->name_length;
		return;
	}
	cache->dentry = path->dentry;
	cache->mount = path->mnt;
	cache->root = root;
	cache->inode = mapping->inode;
	cache->tick = tick;
	cache->name_hash = name_hash;
	cache->renames = renames;
	cache->unlinked = unlinked;
	op_name_file(mapping, file, cache->path);
	cache->name = mapping->name;
	cache->name_length = mapping->name_length;
}
