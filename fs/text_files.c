// SPDX-License-Identifier: GPL-2.0
/* The files that hold text, and `dump` and `restart`, where any write is a command. */
#include <linux/ctype.h>
#include <linux/module.h>
#include <linux/seq_file.h>

#include "driver/buffer/stream.h"
#include "driver/control/lifecycle.h"
#include "driver/cpu/totals.h"
#include "driver/run/arch.h"
#include "driver/trace/portio_hooks.h"
#include "fs/oprofilefs.h"

static ssize_t write_dump(struct file *file, const char __user *from, size_t count,
			  loff_t *position)
{
	int err = op_check_privilege(file);

	if (err)
		return err;
	op_stream_flush();
	return count;
}

const struct file_operations op_dump_fops = {
	.owner	= THIS_MODULE,
	.write	= write_dump,
	.llseek	= noop_llseek,
};

static ssize_t write_restart(struct file *file, const char __user *from, size_t count,
			     loff_t *position)
{
	return op_check_privilege(file) ?: op_control_restart() ?: (ssize_t)count;
}

const struct file_operations op_restart_fops = {
	.owner	= THIS_MODULE,
	.write	= write_restart,
	.llseek	= noop_llseek,
};

static int show_backend(struct seq_file *out, void *unused)
{
	unsigned long choice, selected = READ_ONCE(op_settings.choice);

	for (choice = 0; choice < OP_NR_CHOICES; choice++) {
		seq_printf(out, choice == selected ? "[%s]" : "%s", op_choice_names[choice]);
		seq_putc(out, choice == OP_NR_CHOICES - 1 ? '\n' : ' ');
	}
	return 0;
}

static ssize_t write_backend(struct file *file, const char __user *from, size_t count,
			     loff_t *position)
{
	char buffer[OP_WORD_MAX], *word;
	unsigned long choice;

	if (!count)
		return 0;
	word = op_take_word(file, buffer, sizeof(buffer), from, count, *position);
	if (IS_ERR(word))
		return PTR_ERR(word);
	for (choice = 0; choice < OP_NR_CHOICES; choice++)
		if (!strcasecmp(word, op_choice_names[choice]))
			return op_control_set(&op_settings.choice, choice) ?: (ssize_t)count;
	return -EINVAL;
}

static int show_active_backend(struct seq_file *out, void *unused)
{
	seq_printf(out, "%s\n", op_control_backend_name());
	return 0;
}

/* There is no final newline, because legacy OProfile tools compare the whole file. */
static int show_cpu_type(struct seq_file *out, void *unused)
{
	seq_puts(out, op_arch.cpu->cpu_type);
	return 0;
}

static int show_status(struct seq_file *out, void *unused)
{
	return op_control_show(out, op_print_status);
}

static int show_state(struct seq_file *out, void *unused)
{
	return op_control_show(out, op_print_state);
}

static int show_name(struct seq_file *out, void *unused)
{
	return op_control_show_name(out, out->private);
}

/* Names end up in the lines of `status` and on terminals, so only printable ASCII will do. */
static bool is_valid_name(const char *name)
{
	const char *at = name;

	while (isascii(*at) && isgraph(*at))
		at++;
	return !*at && at - name < OP_EVENT_NAME_SIZE;
}

static ssize_t write_name(struct file *file, const char __user *from, size_t count,
			  loff_t *position)
{
	char buffer[OP_EVENT_NAME_SIZE + OP_WORD_MAX], *name;

	if (!count)
		return 0;
	name = op_take_word(file, buffer, sizeof(buffer), from, count, *position);
	if (IS_ERR(name))
		return PTR_ERR(name);
	if (!is_valid_name(name))
		return -EINVAL;
	return op_control_set_name(file_inode(file)->i_private, name) ?: (ssize_t)count;
}

/* Exact counts would tell any user what other processes do, so reading them takes privilege. */
static int show_totals(struct seq_file *out, bool for_each_cpu)
{
	unsigned int cpu, slot = (const struct op_slot *)out->private - op_settings.slots;
	int err = op_check_privilege(out->file);
	u64 total, sum = 0;

	if (err)
		return err;
	for_each_possible_cpu(cpu) {
		total = op_totals_read(cpu, slot);
		sum += total;
		if (for_each_cpu && (total || cpu_online(cpu)))
			seq_printf(out, "%u %llu\n", cpu, total);
	}
	if (!for_each_cpu)
		seq_printf(out, "%llu\n", sum);
	return 0;
}

static int show_total(struct seq_file *out, void *unused)
{
	return show_totals(out, false);
}

static int show_cpu_totals(struct seq_file *out, void *unused)
{
	return show_totals(out, true);
}

/* Each open file holds its own address. */
static ssize_t write_symbol(struct file *file, const char __user *from, size_t count,
			    loff_t *position)
{
	char buffer[OP_WORD_MAX];
	const char *word = op_take_word(file, buffer, sizeof(buffer), from, count, 0);
	struct seq_file *out = file->private_data;
	unsigned long address;
	int err = IS_ERR(word) ? PTR_ERR(word) : kstrtoul(word, 16, &address);

	if (err)
		return err;
	WRITE_ONCE(out->private, (void *)address);
	return count;
}

static int show_symbol(struct seq_file *out, void *unused)
{
	int err = op_check_privilege(out->file);

	if (!err)
		seq_printf(out, "%pS\n", READ_ONCE(out->private));
	return err;
}

static int show_portio(struct seq_file *out, void *unused)
{
	return op_portio_show(out);
}

#define TEXT_FILE(name, write_function)						\
	static int open_##name(struct inode *inode, struct file *file)		\
	{									\
		return single_open(file, show_##name, inode->i_private);	\
	}									\
										\
	const struct file_operations op_##name##_fops = {			\
		.owner		= THIS_MODULE,					\
		.open		= open_##name,					\
		.read		= seq_read,					\
		.write		= write_function,				\
		.llseek		= seq_lseek,					\
		.release	= single_release,				\
	}

TEXT_FILE(backend, write_backend);
TEXT_FILE(active_backend, NULL);
TEXT_FILE(cpu_type, NULL);
TEXT_FILE(status, NULL);
TEXT_FILE(state, NULL);
TEXT_FILE(name, write_name);
TEXT_FILE(total, NULL);
TEXT_FILE(cpu_totals, NULL);
TEXT_FILE(symbol, write_symbol);
TEXT_FILE(portio, NULL);
