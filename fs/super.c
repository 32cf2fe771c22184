// SPDX-License-Identifier: GPL-2.0
/* Mounts oprofilefs and creates its fixed tree of files. */
#include <linux/fs_context.h>
#include <linux/module.h>
#include <linux/pagemap.h>

#include "driver/control/lifecycle.h"
#include "driver/kernel/compat.h"
#include "driver/run/arch.h"
#include "fs/oprofilefs.h"

struct entry {
	const char *name;
	umode_t mode;
	const struct file_operations *fops;
	void *data;
};

#define SETTING(owner, name)	{ #name, 0644, &op_setting_fops, &(owner)->name }
#define STAT(name, cpu, stat)	{ name, 0444, &op_stat_fops, op_stat_data(cpu, stat) }
#define CONSTANT(name, value)	{ name, 0444, &op_constant_fops, (void *)(value) }

/* Returns the new entry, which lives as long as the superblock, or NULL. */
static struct dentry *add(struct dentry *parent, const struct entry *entry)
{
	struct dentry *dentry = d_alloc_name(parent, entry->name);
	struct inode *inode = dentry ? new_inode(parent->d_sb) : NULL;

	if (!inode) {
		dput(dentry);
		return NULL;
	}
	inode->i_ino = get_next_ino();
	inode->i_mode = entry->mode | (entry->fops ? S_IFREG : S_IFDIR);
	inode->i_fop = entry->fops ?: &simple_dir_operations;
	inode->i_private = entry->data;
	simple_inode_init_ts(inode);
	if (!entry->fops) {
		inode->i_op = &simple_dir_inode_operations;
		inc_nlink(inode);
		inc_nlink(d_inode(parent));
	}
	d_make_persistent(dentry, inode);
	dput(dentry);
	return dentry;
}

/* @files ends at the first entry without a name, so an optional file must come last. */
static struct dentry *add_files(struct dentry *parent, const struct entry *files)
{
	for (; parent && files->name; files++)
		if (!add(parent, files))
			return NULL;
	return parent;
}

static struct dentry *add_directory(struct dentry *parent, const char *name,
				    const struct entry *files)
{
	return add_files(add(parent, &(struct entry){ name, 0755 }), files);
}

static bool add_slot(struct dentry *root, unsigned int number)
{
	struct op_slot *slot = &op_settings.slots[number];
	const struct entry files[] = {
		SETTING(slot, enabled),
		SETTING(slot, event),
		{ "count", 0644, &op_count_fops, &slot->count },
		SETTING(slot, unit_mask),
		SETTING(slot, kernel),
		SETTING(slot, user),
		SETTING(slot, vary),
		SETTING(slot, sample),
		{ "total", 0400, &op_total_fops, slot },
		{ "cpu_totals", 0400, &op_cpu_totals_fops, slot },
		{ "name", 0644, &op_name_fops, slot },
		{ op_arch.extra_mask ? "extra" : NULL, 0644, &op_setting_fops, &slot->extra },
		{ }
	};
	char name[12];

	snprintf(name, sizeof(name), "%u", number);
	return add_directory(root, name, files);
}

static bool add_cpu_stats(struct dentry *stats, unsigned int cpu)
{
	const struct entry files[] = {
		STAT("sample_received", cpu, OP_STAT_RECEIVED),
		STAT("sample_lost_overflow", cpu, OP_STAT_LOST),
		STAT("sample_filtered", cpu, OP_STAT_FILTERED),
		STAT("sample_throttled", cpu, OP_STAT_THROTTLED),
		STAT("sample_invalid_eip", cpu, OP_STAT_INVALID_IP),
		STAT("backtrace_aborted", cpu, OP_STAT_CHAIN_CUT),
		STAT("unwind_rule_hit", cpu, OP_STAT_RULE_HIT),
		STAT("unwind_rule_miss", cpu, OP_STAT_RULE_MISS),
		STAT("overflow_missed", cpu, OP_STAT_MISSED),
		STAT("wait_seen", cpu, OP_STAT_WAIT_SEEN),
		STAT("wait_thinned", cpu, OP_STAT_WAIT_THINNED),
		{ }
	};
	char name[16];

	snprintf(name, sizeof(name), "cpu%u", cpu);
	return add_directory(stats, name, files);
}

static bool add_stats(struct dentry *root)
{
	const struct entry files[] = {
		STAT("event_lost_overflow", OP_ALL_CPUS, OP_STAT_SIDEBAND_LOST),
		STAT("event_lost_missed", OP_ALL_CPUS, OP_STAT_SIDEBAND_MISSED),
		/* Always 0, and kept for legacy tools: the host matches addresses with mappings. */
		CONSTANT("sample_lost_no_mm", NULL),
		CONSTANT("sample_lost_no_mapping", NULL),
		CONSTANT("bt_lost_no_mapping", NULL),
		{ }
	};
	struct dentry *stats = add_directory(root, "stats", files);
	unsigned int cpu;

	for_each_possible_cpu(cpu)
		if (!stats || !add_cpu_stats(stats, cpu))
			return false;
	return true;
}

static const struct entry root_files[] = {
	{ "enable", 0644, &op_enable_fops },
	{ "buffer", 0400, &op_buffer_fops },
	{ "dump", 0200, &op_dump_fops },
	{ "restart", 0200, &op_restart_fops },
	{ "backend", 0644, &op_backend_fops },
	{ "active_backend", 0444, &op_active_backend_fops },
	{ "cpu_type", 0444, &op_cpu_type_fops },
	{ "status", 0444, &op_status_fops },
	{ "state", 0444, &op_state_fops },
	{ "symbol", 0600, &op_symbol_fops },
	CONSTANT("pointer_size", sizeof(void *)),
	{ "buffer_size", 0644, &op_size_fops, &op_settings.buffer_size },
	SETTING(&op_settings, buffer_watershed),
	SETTING(&op_settings, frequency),
	{ "cpu_buffer_size", 0644, &op_size_fops, &op_settings.cpu_buffer_size },
	SETTING(&op_settings, backtrace_depth),
	SETTING(&op_settings, stack_size),
	SETTING(&op_settings, table_unwind),
	SETTING(&op_settings, count_pid),
	SETTING(&op_settings, off_cpu),
	{ "unwind_rules", 0200, &op_unwind_rules_fops },
	{ IS_ENABLED(CONFIG_OPROFILEFS_PORTIO) ? "portio" : NULL, 0400, &op_portio_fops },
	{ }
};

static int fill_super(struct super_block *sb, struct fs_context *context)
{
	static const struct tree_descr no_files[] = { { "" } };
	unsigned int slot;
	int err;

	err = simple_fill_super(sb, OP_FS_MAGIC, no_files);
	if (err)
		return err;
	if (!add_files(sb->s_root, root_files) || !add_stats(sb->s_root))
		return -ENOMEM;
	for (slot = 0; slot < op_arch.nr_slots; slot++)
		if (!add_slot(sb->s_root, slot))
			return -ENOMEM;
	op_control_reset_sizes();
	return 0;
}

static int get_tree(struct fs_context *context)
{
	return get_tree_single(context, fill_super);
}

static int init_context(struct fs_context *context)
{
	static const struct fs_context_operations operations = { .get_tree = get_tree };

	context->ops = &operations;
	return 0;
}

struct file_system_type op_fs_type = {
	.owner		= THIS_MODULE,
	.name		= "oprofilefs",
	.init_fs_context = init_context,
	.kill_sb	= op_kill_super,
};
