/* SPDX-License-Identifier: GPL-2.0 */
/* What the source files of the file system share. */
#ifndef OPROFILE_FS_H
#define OPROFILE_FS_H

#include <linux/fs.h>

#include "driver/buffer/channel.h"

struct op_status;
struct seq_file;

extern struct file_system_type op_fs_type;

/* The inode's private data is the setting. */
extern const struct file_operations op_setting_fops, op_count_fops, op_size_fops;
/* The inode's private data comes from op_stat_data(). */
extern const struct file_operations op_stat_fops;
/* The inode's private data is the number itself. */
extern const struct file_operations op_constant_fops;
/* The inode's private data is the slot. */
extern const struct file_operations op_name_fops, op_total_fops, op_cpu_totals_fops;

extern const struct file_operations op_enable_fops;
extern const struct file_operations op_dump_fops, op_restart_fops, op_backend_fops;
extern const struct file_operations op_active_backend_fops, op_cpu_type_fops, op_status_fops;
extern const struct file_operations op_buffer_fops, op_portio_fops, op_state_fops, op_symbol_fops;
extern const struct file_operations op_unwind_rules_fops;

#define OP_ALL_CPUS	nr_cpu_ids

static inline void *op_stat_data(unsigned int cpu, enum op_stat stat)
{
	return (void *)((unsigned long)cpu * OP_NR_STATS + stat);
}

void op_print_status(struct seq_file *out, const struct op_status *status);
void op_print_state(struct seq_file *out, const struct op_status *status);

int op_check_privilege(const struct file *file);

#define OP_WORD_MAX	64

char *op_take_word(struct file *file, char *word, size_t size, const char __user *from,
		   size_t count, loff_t position);

#endif /* OPROFILE_FS_H */
