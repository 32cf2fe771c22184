// SPDX-License-Identifier: GPL-2.0
/*
 * Merges the rings of all CPUs into the stream, and decides when the reader wakes.
 *
 * The stream grows in rounds: a round queues the new records of every ring, then a
 * FINISHED_ROUND record. There is no thread for this. The reader makes the rounds inside
 * read() and poll(), so without a reader the samples stay in the rings.
 */
#include <linux/irq_work.h>
#include <linux/ktime.h>
#include <linux/mutex.h>
#include <linux/wait.h>
#include <linux/workqueue.h>

#include "driver/buffer/encode.h"
#include "driver/buffer/queue.h"
#include "driver/buffer/stream.h"

/* The longest that a record waits in a ring that is far from full. */
#define FLUSH_INTERVAL	(HZ / 2)

static void wake_reader(struct irq_work *work);
static void flush_periodically(struct work_struct *work);

static DEFINE_MUTEX(lock);	/* protects the queue, the rings' consumer side, and: */
static bool begun;		/* a header has been queued */
static bool live;		/* the queued preamble describes what the rings hold */
static u64 first_event_id;
static void (*catch_up)(void);

static bool round_due;
static DECLARE_WAIT_QUEUE_HEAD(reader);
static DEFINE_IRQ_WORK(wake_work, wake_reader);
static DECLARE_DELAYED_WORK(periodic_flush, flush_periodically);

static void wake_reader(struct irq_work *work)
{
	wake_up_interruptible(&reader);
}

/* Asks the reader for a round. Works in any context, including an NMI. */
void op_stream_wake(void)
{
	if (READ_ONCE(round_due))
		return;
	WRITE_ONCE(round_due, true);
	irq_work_queue(&wake_work);
}

void op_stream_flush(void)
{
	WRITE_ONCE(round_due, true);
	wake_up_interruptible(&reader);
}

static struct op_ring *ring_with_new_records(int cpu, enum op_ring_kind kind)
{
	/* Pairs with the release in op_channel_add_rings(). */
	struct op_ring *ring = smp_load_acquire(&per_cpu(op_channels.rings, cpu)[kind]);

	return ring && op_ring_has_new_records(ring) ? ring : NULL;
}

static bool rings_have_new_records(void)
{
	int cpu, kind;

	for_each_possible_cpu(cpu)
		for (kind = 0; kind < OP_NR_RINGS; kind++)
			if (ring_with_new_records(cpu, kind))
				return true;
	return false;
}

/*
 * @function is to write the side-band records, and count the losses, that the hooks have
 * left for later. It is called in each round and twice a second, and may sleep.
 */
void op_stream_set_catch_up(void (*function)(void))
{
	catch_up = function;
}

static void flush_periodically(struct work_struct *work)
{
	mutex_lock(&lock);
	if (live) {
		if (catch_up)
			catch_up();
		if (rings_have_new_records())
			op_stream_flush();
		schedule_delayed_work(&periodic_flush, FLUSH_INTERVAL);
	}
	mutex_unlock(&lock);
}

static unsigned long take_loss(struct op_loss *loss)
{
	unsigned long lost = READ_ONCE(loss->counted) - loss->reported;

	loss->reported += lost;
	return lost;
}

/* Loss records go into the queue, not a ring, because a full ring has no room for them. */
static void queue_losses(int cpu)
{
	struct op_channel *channel = per_cpu_ptr(&op_channels, cpu);
	struct op_origin origin = { .cpu = cpu, .time = ktime_get_mono_fast_ns() };
	unsigned long lost;
	int event;

	for (event = 0; event < OP_MAX_SLOTS; event++) {
		lost = take_loss(&channel->sample_loss[event]);
		if (lost)
			op_encode_lost_samples(op_queue_record(sizeof(struct op_lost_samples_record)),
					       &origin, first_event_id + event, lost);
	}
	lost = take_loss(&channel->sideband_loss);
	if (lost)
		op_encode_lost(op_queue_record(sizeof(struct op_lost_record)), &origin, 0, lost);
	lost = take_loss(&channel->sideband_misses);
	if (lost)
		op_encode_lost(op_queue_record(sizeof(struct op_lost_record)), &origin,
			       OP_MISC_LOST_MISSED, lost);
}

static struct op_ring *cut_ring(int cpu, enum op_ring_kind kind)
{
	struct op_ring *ring = ring_with_new_records(cpu, kind);

	if (ring)
		op_ring_cut(ring);
	return ring;
}

static void queue_cut_ring(struct op_ring *ring)
{
	if (ring)
		op_queue_ring(ring, ring->cut);
}

/*
 * A sample must follow the side-band records that name it. So the sample rings are cut
 * first and queued last: any mapping made before a sample of this round is then in the
 * round too, and ahead of the sample.
 */
static void queue_round(void)
{
	static DEFINE_PER_CPU(struct op_ring *, cut_samples);
	static DEFINE_PER_CPU(struct op_ring *, cut_waits);
	struct perf_event_header *end;
	int cpu;

	/*
	 * Clear the flag before cutting, so that a record which misses the cuts can set
	 * it again.
	 */
	smp_store_mb(round_due, false);
	if (!live)
		return;

	for_each_possible_cpu(cpu) {
		per_cpu(cut_samples, cpu) = cut_ring(cpu, OP_SAMPLE_RING);
		per_cpu(cut_waits, cpu) = cut_ring(cpu, OP_WAIT_RING);
	}
	if (catch_up)
		catch_up();
	for_each_possible_cpu(cpu)
		queue_cut_ring(cut_ring(cpu, OP_SIDEBAND_RING));
	for_each_possible_cpu(cpu) {
		queue_cut_ring(per_cpu(cut_samples, cpu));
		queue_cut_ring(per_cpu(cut_waits, cpu));
		queue_losses(cpu);
	}
	if (op_queue_empty())
		return;
	end = op_queue_record(sizeof(*end));
	end->type = OP_RECORD_FINISHED_ROUND;
	end->size = sizeof(*end);
}

static bool readable(void)
{
	if (op_queue_empty() && READ_ONCE(round_due))
		queue_round();
	return !op_queue_empty();
}

ssize_t op_stream_read(char __user *to, size_t count, bool nonblock)
{
	ssize_t ret;

	if (!count)
		return 0;
	for (;;) {
		if (mutex_lock_interruptible(&lock))
			return -ERESTARTSYS;
		ret = readable() ? op_queue_read(to, count) : -EAGAIN;
		mutex_unlock(&lock);
		if (ret != -EAGAIN || nonblock)
			return ret;
		if (wait_event_interruptible(reader, READ_ONCE(round_due) || !op_queue_empty()))
			return -ERESTARTSYS;
	}
}

__poll_t op_stream_poll(struct file *file, poll_table *table)
{
	bool ready;

	poll_wait(file, &reader, table);
	mutex_lock(&lock);
	ready = readable();
	mutex_unlock(&lock);
	return ready ? EPOLLIN | EPOLLRDNORM : 0;
}

static void unlock_and_wake(void)
{
	mutex_unlock(&lock);
	wake_up_interruptible(&reader);
}

bool op_stream_begun(void)
{
	return begun;
}

bool op_stream_has_unread_records(void)
{
	bool unread;

	mutex_lock(&lock);
	unread = op_queue_has_records();
	mutex_unlock(&lock);
	return unread;
}

size_t op_stream_backlog(void)
{
	size_t bytes;

	mutex_lock(&lock);
	bytes = op_queue_footprint();
	mutex_unlock(&lock);
	return bytes;
}

/*
 * Releases the rings that the next run cannot reuse. Call before the CPUs are attached.
 * Unread data stays readable until op_stream_start().
 */
void op_stream_prepare(const struct op_ring_shape *shapes, bool new_stream)
{
	mutex_lock(&lock);
	op_channels_keep_rings(new_stream ? NULL : shapes);
	mutex_unlock(&lock);
}

/* After a refused start: discards what its side-band hooks have put into the rings. */
void op_stream_abandon(void)
{
	op_stream_prepare(NULL, true);
}

/* Begins a run whose event ids count up from @first_id. Takes ownership of the preamble. */
void op_stream_start(struct op_preamble *preamble, u64 first_id, bool new_stream)
{
	mutex_lock(&lock);
	if (new_stream)
		op_queue_clear();
	op_queue_preamble(preamble);
	first_event_id = first_id;
	begun = true;
	live = true;
	schedule_delayed_work(&periodic_flush, FLUSH_INTERVAL);
	unlock_and_wake();
}

/*
 * Queues all that the rings hold, then makes no more rounds until op_stream_resume() or
 * op_stream_start(). Later records therefore follow the preamble that is given there.
 */
void op_stream_suspend(void)
{
	mutex_lock(&lock);
	queue_round();
	live = false;
	unlock_and_wake();
}

void op_stream_resume(struct op_preamble *preamble, bool running)
{
	mutex_lock(&lock);
	op_queue_preamble(preamble);
	live = running;
	if (running) {
		WRITE_ONCE(round_due, true);
		schedule_delayed_work(&periodic_flush, FLUSH_INTERVAL);
	}
	unlock_and_wake();
}

void op_stream_note(const char *key, const char *value)
{
	mutex_lock(&lock);
	op_queue_note(key, value);
	unlock_and_wake();
}

void op_stream_end_of_file(void)
{
	mutex_lock(&lock);
	op_queue_end_of_file();
	unlock_and_wake();
}

static void end_stream(bool keep_unread)
{
	mutex_lock(&lock);
	op_channels_keep_rings(NULL);
	begun = keep_unread && op_queue_has_records();
	if (begun)
		op_queue_rewind();
	else
		op_queue_clear();
	mutex_unlock(&lock);
}

/* Call when the reader has closed `buffer` and sampling has stopped. Unread records are kept. */
void op_stream_close(void)
{
	end_stream(true);
}

void op_stream_destroy(void)
{
	cancel_delayed_work_sync(&periodic_flush);
	irq_work_sync(&wake_work);
	end_stream(false);
}
