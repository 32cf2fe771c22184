// SPDX-License-Identifier: GPL-2.0
/*
 * The file `unwind_rules`. While the recorder holds it open, the rule cache exists, and a run
 * with `table_unwind` unwinds stacks by the rules that were written here.
 */
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/overflow.h>
#include <linux/sched/signal.h>
#include <linux/uaccess.h>
#include <linux/vmalloc.h>

#include "driver/kernel/memory.h"
#include "driver/rules/rule_cache.h"
#include "driver/sample/callchain.h"
#include "fs/oprofilefs.h"

#define RULES_AT_ONCE	8

/* Serialises the cache's creation, its removal and all writes. */
static DEFINE_MUTEX(lock);

static int open_rules(struct inode *inode, struct file *file)
{
	int err = op_check_privilege(file) ?: stream_open(inode, file);
	struct op_rule_cache *cache;
	size_t size = struct_size(cache, recent, nr_cpu_ids);

	if (err)
		return err;
	mutex_lock(&lock);
	if (rcu_access_pointer(op_rules_in_use)) {
		err = -EBUSY;
	} else {
		cache = op_can_spare(size) ? __vmalloc(size, OP_GFP | __GFP_ZERO) : NULL;
		file->private_data = cache;
		rcu_assign_pointer(op_rules_in_use, cache);
		err = cache ? 0 : -ENOMEM;
	}
	mutex_unlock(&lock);
	return err;
}

static int add_rules(struct op_rule_cache *cache, const char __user *from, size_t size)
{
	struct op_unwind_rule rules[RULES_AT_ONCE];
	int err = 0;
	size_t i;

	if (copy_from_user(rules, from, size))
		return -EFAULT;
	mutex_lock(&lock);
	for (i = 0; i < size / sizeof(*rules) && !err; i++)
		err = op_rule_cache_add(cache, &rules[i]);
	mutex_unlock(&lock);
	return err;
}

static ssize_t write_rules(struct file *file, const char __user *from, size_t count, loff_t *unused)
{
	const size_t batch = RULES_AT_ONCE * sizeof(struct op_unwind_rule);
	int err = op_check_privilege(file);
	size_t done;

	if (!err && count % sizeof(struct op_unwind_rule))
		err = -EINVAL;
	for (done = 0; done < count && !err; done += batch) {
		err = fatal_signal_pending(current) ? -EINTR :
		      add_rules(file->private_data, from + done, min(count - done, batch));
		cond_resched();
	}
	return err ?: count;
}

static int release_rules(struct inode *inode, struct file *file)
{
	mutex_lock(&lock);
	RCU_INIT_POINTER(op_rules_in_use, NULL);
	mutex_unlock(&lock);
	/* Handlers run with interrupts off, which makes them RCU readers. */
	synchronize_rcu();
	vfree(file->private_data);
	return 0;
}

const struct file_operations op_unwind_rules_fops = {
	.owner		= THIS_MODULE,
	.open		= open_rules,
	.write		= write_rules,
	.release	= release_rules,
};
