// SPDX-License-Identifier: GPL-2.0
/* The files that hold one number. */
#include <linux/ctype.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "driver/control/lifecycle.h"
#include "driver/kernel/memory.h"
#include "fs/oprofilefs.h"

/*
 * The value that an open file last gave at offset 0. A shell's `read` takes one byte at a time,
 * and would otherwise get the first digits of one value and the last digits of the next.
 */
struct reading {
	u64 value;
	bool has_begun;
};

static int open_number(struct inode *inode, struct file *file)
{
	if (!(file->f_mode & FMODE_READ))
		return 0;
	file->private_data = kzalloc(sizeof(struct reading), OP_GFP);
	return file->private_data ? 0 : -ENOMEM;
}

static int release_number(struct inode *inode, struct file *file)
{
	kfree(file->private_data);
	return 0;
}

/* A read at offset 0 gives @value. A read further on continues the value that it gave. */
static ssize_t show_number(struct file *file, u64 value, char __user *to, size_t count,
			   loff_t *position)
{
	struct reading *reading = file->private_data;
	char text[24];

	if (*position && reading->has_begun)
		value = reading->value;
	else
		*reading = (struct reading){ value, true };
	return simple_read_from_buffer(to, count, position, text,
				       scnprintf(text, sizeof(text), "%llu\n", value));
}

static int parse_number(const char *word, unsigned long *value)
{
	/* Insist on a leading digit, because kstrtoul() also accepts a plus sign. */
	return isdigit(*word) ? kstrtoul(word, 0, value) : -EINVAL;
}

static ssize_t store_word(struct file *file, const char __user *from, size_t count,
			  loff_t position, int (*store)(void *data, const char *word))
{
	char buffer[OP_WORD_MAX], *word;

	if (!count)
		return 0;
	word = op_take_word(file, buffer, sizeof(buffer), from, count, position);
	if (IS_ERR(word))
		return PTR_ERR(word);
	return store(file_inode(file)->i_private, word) ?: (ssize_t)count;
}

static ssize_t read_setting(struct file *file, char __user *to, size_t count, loff_t *position)
{
	const unsigned long *setting = file_inode(file)->i_private;

	return show_number(file, READ_ONCE(*setting), to, count, position);
}

static int store_setting(void *setting, const char *word)
{
	unsigned long value;

	return parse_number(word, &value) ?: op_control_set(setting, value);
}

static ssize_t write_setting(struct file *file, const char __user *from, size_t count,
			     loff_t *position)
{
	return store_word(file, from, count, *position, store_setting);
}

/* A count that is written by hand is exact, even if a tool has left `vary` set. */
static int store_count(void *count, const char *word)
{
	return store_setting(count, word) ?:
	       op_control_set(&container_of(count, struct op_slot, count)->vary, 0);
}

static ssize_t write_count(struct file *file, const char __user *from, size_t count,
			   loff_t *position)
{
	return store_word(file, from, count, *position, store_count);
}

static ssize_t read_size(struct file *file, char __user *to, size_t count, loff_t *position)
{
	const struct op_size *size = file_inode(file)->i_private;

	return show_number(file, READ_ONCE(size->value), to, count, position);
}

static int store_size(void *data, const char *word)
{
	struct op_size *size = data;
	unsigned long value;

	if (!strcasecmp(word, OP_AUTO_SIZE))
		return op_control_set_size(size, size->default_value, false);
	return parse_number(word, &value) ?: op_control_set_size(size, value, true);
}

static ssize_t write_size(struct file *file, const char __user *from, size_t count,
			  loff_t *position)
{
	return store_word(file, from, count, *position, store_size);
}

static ssize_t read_enable(struct file *file, char __user *to, size_t count, loff_t *position)
{
	return show_number(file, op_control_running(), to, count, position);
}

static int store_enable(void *unused, const char *word)
{
	unsigned long value;

	return parse_number(word, &value) ?: value ? op_control_start() : op_control_stop();
}

static ssize_t write_enable(struct file *file, const char __user *from, size_t count,
			    loff_t *position)
{
	return store_word(file, from, count, *position, store_enable);
}

static ssize_t read_stat(struct file *file, char __user *to, size_t count, loff_t *position)
{
	unsigned long data = (unsigned long)file_inode(file)->i_private;
	unsigned int cpu, wanted_cpu = data / OP_NR_STATS;
	u64 total = 0;

	for_each_possible_cpu(cpu)
		if (cpu == wanted_cpu || wanted_cpu == OP_ALL_CPUS)
			total += op_channel_stat(cpu, data % OP_NR_STATS);
	return show_number(file, total, to, count, position);
}

static ssize_t read_constant(struct file *file, char __user *to, size_t count, loff_t *position)
{
	return show_number(file, (unsigned long)file_inode(file)->i_private, to, count, position);
}

#define NUMBER_FILE(name, read_function, write_function)	\
	const struct file_operations op_##name##_fops = {	\
		.owner		= THIS_MODULE,			\
		.open		= open_number,			\
		.read		= read_function,		\
		.write		= write_function,		\
		.llseek		= default_llseek,		\
		.release	= release_number,		\
	}

NUMBER_FILE(setting, read_setting, write_setting);
NUMBER_FILE(count, read_setting, write_count);
NUMBER_FILE(size, read_size, write_size);
NUMBER_FILE(enable, read_enable, write_enable);
NUMBER_FILE(stat, read_stat, NULL);
NUMBER_FILE(constant, read_constant, NULL);
