// SPDX-License-Identifier: GPL-2.0
/* Starts, stops, suspends and restarts runs. One mutex, the control mutex, orders all of it. */
#define pr_fmt(fmt) "oprofile: " fmt

#include <linux/ktime.h>
#include <linux/mutex.h>
#include <linux/seq_file.h>
#include <linux/slab.h>
#include <linux/suspend.h>

#include "driver/buffer/stream.h"
#include "driver/control/backend_choice.h"
#include "driver/control/lifecycle.h"
#include "driver/control/run_setup.h"
#include "driver/cpu/counted_tasks.h"
#include "driver/cpu/cpus.h"
#include "driver/cpu/totals.h"
#include "driver/kernel/memory.h"
#include "driver/record/loaded_code.h"
#include "driver/record/mapping.h"
#include "driver/record/mapping_hook.h"
#include "driver/record/opening.h"
#include "driver/record/other_root.h"
#include "driver/record/sideband.h"
#include "driver/record/snapshot.h"
#include "driver/run/backend.h"
#include "driver/waits/waits.h"

static void review_run(struct work_struct *work);

static DEFINE_MUTEX(lock);		/* protects op_settings and the variables below */
static struct op_run *run;		/* the current or the last run */
static struct op_run *refused;		/* the last start, if it was refused */
static bool running, suspended, has_reader;
static enum op_choice active_choice = OP_AUTO;
static DECLARE_WORK(review_work, review_run);

static int start_hooks(bool *complete)
{
	int err = op_sideband_start(complete);

	if (err)
		return err;
	err = op_loaded_code_start();
	if (err)
		op_sideband_stop();
	return err;
}

static void stop_hooks(void)
{
	op_loaded_code_stop();
	op_sideband_stop();
}

static int hook_and_record(struct op_run *next, bool new_stream)
{
	u64 hook_time = ktime_get_mono_fast_ns();
	bool complete;
	int err;

	op_want_read_only_mappings(next->stack_size);
	op_other_root_begin();
	if (start_hooks(&complete))
		return op_refuse(next, -ENOMEM, "there is no memory");
	next->partial_mappings = !complete;
	if (!complete)
		op_remark(next, OP_WARNING, OP_PARTIAL_MAPPINGS_WARNING);
	if (new_stream && op_stream_has_unread_records())
		op_remark(next, OP_REASON, "This start dropped the unread data of an earlier run.");

	err = op_opening_add_run(next, hook_time, new_stream);
	if (err)
		stop_hooks();
	return err;
}

/*
 * Starts @next. Every step that can fail comes before the stream or `stats` is changed,
 * so a refused start leaves both as they were. With @new_stream, unread data is dropped
 * and the stream begins with a new header.
 */
static int launch(struct op_run *next, enum op_choice choice, bool new_stream)
{
	int err;

	err = op_run_take_settings(next, &op_settings) ?: op_choose_backend(next, choice);
	if (err)
		return err;
	err = op_run_finish(next, &op_settings) ?: op_counted_tasks_follow(next, op_totals_update);
	if (err)
		goto release;
	if (op_run_records(next))
		op_stream_prepare(next->shapes, new_stream);
	err = op_cpus_attach(next);
	if (err)
		goto abandon;
	op_cpus_review(next);
	err = op_run_records(next) ?
	      op_waits_prepare(next, &review_work) ?: hook_and_record(next, new_stream) : 0;
	if (err)
		goto detach;
	/* A run that takes over from one whose interrupt has died also takes over its totals. */
	if (!running)
		op_totals_zero();
	op_cpus_start();
	op_waits_start(next);
	return 0;

detach:
	op_waits_stop();
	op_cpus_detach();
abandon:
	if (op_run_records(next))
		op_stream_abandon();
	op_counted_tasks_forget();
release:
	next->backend->release(next);
	return err;
}

/* Takes ownership of @next, which is NULL if it could not be allocated. */
static int begin_run(struct op_run *next, enum op_choice choice, bool new_stream)
{
	int err = next ? launch(next, choice, new_stream) : -ENOMEM;

	kfree(refused);
	refused = NULL;
	if (err) {
		pr_warn_ratelimited("start refused: %s\n", next ? next->refusal : "no memory");
		refused = next;
		return err;
	}
	kfree(run);
	run = next;
	WRITE_ONCE(active_choice, run->backend->choice);
	WRITE_ONCE(running, true);
	return 0;
}

/*
 * Stops sampling and frees the counters, but queues no end of file. Another run can then
 * continue the stream without the reader seeing a stop.
 */
static void release_run(void)
{
	if (!suspended)
		op_cpus_detach();
	suspended = false;
	op_waits_stop();
	op_counted_tasks_forget();
	run->backend->release(run);
	if (!op_run_records(run))
		return;
	if (has_reader)
		op_snapshot_remember();
	stop_hooks();
	op_stream_suspend();
}

static void end_run(void)
{
	WRITE_ONCE(running, false);
	if (op_run_records(run))
		op_stream_end_of_file();
}

/* Records new warnings about the CPUs. Returns a CPU whose interrupt has died, or -1. */
static int review(void)
{
	size_t known = run->remarks_length;
	int silent_cpu = op_cpus_review(run);

	op_waits_review(run);
	if (op_run_records(run))
		op_opening_add_remarks(run, known);
	return silent_cpu;
}

static void stop(void)
{
	if (!running)
		return;
	review();
	release_run();
	end_run();
}

/* Replaces a run whose overflow interrupt has died by a polled one, in the same stream. */
static void switch_to_polling(int silent_cpu)
{
	struct op_run *next = kzalloc(sizeof(*next), OP_GFP);

	release_run();
	op_forget_selftests();
	if (next)
		op_remark(next, OP_SUBSTITUTION,
			  "The overflow interrupt of CPU %d stopped arriving, so the run went on polled.",
			  silent_cpu);
	if (begin_run(next, OP_POLL, false)) {
		op_stream_note(OP_NOTE_WARNING,
			       "The run ended early: its overflow interrupt stopped arriving, and polling failed.");
		end_run();
	}
}

static void review_run(struct work_struct *work)
{
	int silent_cpu;

	mutex_lock(&lock);
	silent_cpu = running && !suspended ? review() : -1;
	if (silent_cpu >= 0)
		switch_to_polling(silent_cpu);
	mutex_unlock(&lock);
}

int op_control_start(void)
{
	int err = 0;

	if (mutex_lock_killable(&lock))
		return -EINTR;
	if (!running)
		err = begin_run(kzalloc(sizeof(*run), OP_GFP), op_settings.choice,
				!has_reader || !op_stream_begun());
	mutex_unlock(&lock);
	return err;
}

int op_control_stop(void)
{
	if (mutex_lock_killable(&lock))
		return -EINTR;
	stop();
	mutex_unlock(&lock);
	return 0;
}

int op_control_restart(void)
{
	int err;

	if (mutex_lock_killable(&lock))
		return -EINTR;
	err = has_reader ? op_opening_restart(running && op_run_records(run) ? run : NULL) : 0;
	mutex_unlock(&lock);
	return err;
}

bool op_control_running(void)
{
	return READ_ONCE(running);
}

/* Takes the control mutex, unless settings cannot change now. */
static int lock_settings(void)
{
	if (mutex_lock_killable(&lock))
		return -EINTR;
	if (!running)
		return 0;
	mutex_unlock(&lock);
	return -EBUSY;
}

int op_control_set(unsigned long *setting, unsigned long value)
{
	int err = lock_settings();

	if (err)
		return err;
	WRITE_ONCE(*setting, value);
	mutex_unlock(&lock);
	return 0;
}

int op_control_set_size(struct op_size *size, unsigned long value, bool named)
{
	int err = lock_settings();

	if (err)
		return err;
	WRITE_ONCE(size->value, value);
	size->named = named;
	mutex_unlock(&lock);
	return 0;
}

int op_control_set_name(struct op_slot *slot, const char *name)
{
	int err = lock_settings();

	if (err)
		return err;
	op_slot_set_name(slot, name);
	mutex_unlock(&lock);
	return 0;
}

int op_control_show_name(struct seq_file *out, const struct op_slot *slot)
{
	if (mutex_lock_killable(&lock))
		return -EINTR;
	seq_printf(out, "%s\n", op_slot_name(slot));
	mutex_unlock(&lock);
	return 0;
}

void op_control_reset_sizes(void)
{
	mutex_lock(&lock);
	if (!running)
		op_settings_reset_sizes();
	mutex_unlock(&lock);
}

int op_control_open_reader(void)
{
	int err;

	if (mutex_lock_killable(&lock))
		return -EINTR;
	err = has_reader ? -EBUSY : 0;
	has_reader = true;
	mutex_unlock(&lock);
	return err;
}

void op_control_close_reader(void)
{
	mutex_lock(&lock);
	stop();
	op_stream_close();
	has_reader = false;
	mutex_unlock(&lock);
}

const char *op_control_backend_name(void)
{
	enum op_choice choice = READ_ONCE(active_choice);

	return choice == OP_AUTO ? "none" : op_choice_names[choice];
}

int op_control_show(struct seq_file *out,
		    void (*show)(struct seq_file *out, const struct op_status *status))
{
	if (mutex_lock_killable(&lock))
		return -EINTR;
	show(out, &(struct op_status){ .running = running, .run = run, .refused = refused });
	mutex_unlock(&lock);
	return 0;
}

static void resume_run(void)
{
	const char *ended = "The run ended early: its counters could not be had again after a suspend.";

	if (!op_cpus_attach(run)) {
		suspended = false;
		op_cpus_start();
		return;
	}
	pr_warn("stopped after a suspend: %s\n", run->refusal);
	op_remark(run, OP_WARNING, "%s", ended);
	if (op_run_records(run))
		op_stream_note(OP_NOTE_WARNING, ended);
	release_run();
	end_run();
}

/*
 * A suspend resets the counters. CPU hotplug would restore them on all CPUs but the boot
 * CPU, which never goes offline. So detach from every CPU before, and attach again after.
 */
static int on_power_change(struct notifier_block *block, unsigned long event, void *unused)
{
	bool going_down = event == PM_SUSPEND_PREPARE || event == PM_HIBERNATION_PREPARE ||
			  event == PM_RESTORE_PREPARE;

	mutex_lock(&lock);
	if (running && going_down && !suspended) {
		op_cpus_detach();
		suspended = true;
	} else if (running && !going_down && suspended) {
		resume_run();
	}
	mutex_unlock(&lock);
	return NOTIFY_DONE;
}

static struct notifier_block power_notifier = { .notifier_call = on_power_change };

int op_control_init(void)
{
	int err = op_mapping_init() ?: op_mapping_hook_init();

	if (err)
		return err;
	op_cpus_init(&review_work);
	register_pm_notifier(&power_notifier);
	return 0;
}

void op_control_exit(void)
{
	unregister_pm_notifier(&power_notifier);
	mutex_lock(&lock);
	stop();
	mutex_unlock(&lock);
	cancel_work_sync(&review_work);
	op_opening_exit();
	op_mapping_hook_exit();
	kfree(run);
	kfree(refused);
}
