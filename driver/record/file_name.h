/* SPDX-License-Identifier: GPL-2.0 */
/* Gives a mapping the path of its file, as the calling task sees it. */
#ifndef OPROFILE_FILE_NAME_H
#define OPROFILE_FILE_NAME_H

#include "driver/buffer/encode.h"

struct file;

/* The last path that was looked up, and what it depended on. The pointers are only compared. */
struct op_name_cache {
	const void *mount, *dentry, *root;
	unsigned long inode, tick;
	u64 name_hash;
	unsigned int renames;
	bool unlinked;

	unsigned int name_length;
	const char *name;
	char path[PATH_MAX];
};

/* mapping->name may point into @path, which has PATH_MAX bytes. Sleeps only on PREEMPT_RT. */
void op_name_file(struct op_mapping *mapping, struct file *file, char *path);
/* The same for a mapping that op_describe_vma() has filled, but quick if the file repeats. */
void op_name_file_cached(struct op_mapping *mapping, struct file *file,
			 struct op_name_cache *cache);

#endif /* OPROFILE_FILE_NAME_H */
