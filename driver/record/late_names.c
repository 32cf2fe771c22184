// SPDX-License-Identifier: GPL-2.0
/*
 * Names mapped files outside the mapping hook, for PREEMPT_RT. There d_path() sleeps if it
 * meets a rename or a mount, and a kprobe handler must not sleep.
 *
 * The hook queues the mapping with a reference to its file. A worker then looks the path up
 * and writes the record, which keeps the time of the mapping. Each round does the same for
 * what the worker has not reached, so a mapping still precedes its samples in the stream.
 */
#include <linux/file.h>
#include <linux/fs.h>
#include <linux/kfifo.h>
#include <linux/mutex.h>
#include <linux/workqueue.h>

#include "driver/record/file_name.h"
#include "driver/record/late_names.h"
#include "driver/record/other_root.h"
#include "driver/record/sideband_ring.h"

/* Real-time tasks can keep the worker from running. Mappings beyond these are counted as lost. */
#define MAX_WAITING	1024

struct unnamed {
	struct op_origin origin;
	struct op_mapping mapping;
	struct file *file;
};

static DECLARE_KFIFO(waiting, struct unnamed, MAX_WAITING);
static DEFINE_RAW_SPINLOCK(waiting_lock);
static DEFINE_MUTEX(flush_lock);	/* protects path, and orders the flushes */
static char path[PATH_MAX];
static struct workqueue_struct *workqueue;

static bool take_oldest(struct unnamed *entry)
{
	bool found;

	raw_spin_lock(&waiting_lock);
	found = kfifo_get(&waiting, entry);
	raw_spin_unlock(&waiting_lock);
	return found;
}

static void name_waiting_files(struct work_struct *unused)
{
	u8 build_id[OP_BUILD_ID_MAX];
	struct unnamed next;
	unsigned int left;

	mutex_lock(&flush_lock);
	/* Take only those that wait now, so that a busy program cannot hold the reader here. */
	left = kfifo_len(&waiting);
	while (left-- && take_oldest(&next)) {
		op_name_file(&next.mapping, next.file, path);
		if (next.mapping.other_root)
			op_other_root_add_build_id(&next.mapping, next.file, build_id);
		preempt_disable();
		op_sideband_mapping(&next.origin, &next.mapping);
		preempt_enable();
		fput(next.file);
	}
	mutex_unlock(&flush_lock);
}

static DECLARE_WORK(naming, name_waiting_files);

void op_late_names_flush(void)
{
	if (current->fs)
		return name_waiting_files(NULL);
	/* A reader that dies closes `buffer` after it has lost the root that d_path() needs. */
	queue_work(workqueue, &naming);
	flush_work(&naming);
}

void op_name_later(const struct op_origin *origin, const struct op_mapping *mapping,
		   struct file *file)
{
	struct unnamed entry = { .origin = *origin, .mapping = *mapping };

	raw_spin_lock(&waiting_lock);
	if (!kfifo_is_full(&waiting)) {
		entry.file = get_file(file);
		kfifo_put(&waiting, entry);
	}
	raw_spin_unlock(&waiting_lock);

	if (entry.file)
		queue_work(workqueue, &naming);
	else
		op_sideband_lose(1);
}

/*
 * The reference keeps the file's mount busy, so the worker must come soon: it has a high
 * priority, and may run on another CPU than the task that made the mapping.
 */
int op_late_names_init(void)
{
	INIT_KFIFO(waiting);
	workqueue = alloc_workqueue("oprofile", WQ_UNBOUND | WQ_HIGHPRI, 1);
	return workqueue ? 0 : -ENOMEM;
}

void op_late_names_exit(void)
{
	destroy_workqueue(workqueue);
}
