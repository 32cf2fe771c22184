// SPDX-License-Identifier: GPL-2.0
/* Prints the same facts twice: as sentences in `status`, and as keys in `state`. */
#include <linux/seq_file.h>

#include "driver/control/lifecycle.h"
#include "fs/oprofilefs.h"

static const char *const remark_keys[] = {
	[OP_REASON]		= OP_STATE_REASON,
	[OP_SUBSTITUTION]	= OP_STATE_SUBSTITUTION,
	[OP_WARNING]		= OP_STATE_WARNING,
};

/* A refused start sampled nothing, so its substitutions and warnings are left out. */
static void print_remarks(struct seq_file *out, const struct op_status *status, bool with_keys)
{
	const struct op_run *latest = status->refused ?: status->run;
	const char *remark;

	if (!latest)
		return;
	op_for_each_remark(remark, latest, 0) {
		if (status->refused && remark[0] != OP_REASON)
			continue;
		if (with_keys)
			seq_printf(out, "%s=", remark_keys[(u8)remark[0]]);
		seq_printf(out, "%s\n", remark + 1);
	}
}

void op_print_status(struct seq_file *out, const struct op_status *status)
{
	seq_puts(out, status->running ? "Sampling is on.\n" : "Sampling is off.\n");
	print_remarks(out, status, false);
	if (status->refused)
		seq_printf(out, "The last start was refused: %s.\n", status->refused->refusal);
}

static void print_size(struct seq_file *out, const char *key, const struct op_size *size)
{
	if (size->named)
		seq_printf(out, "%s=%lu\n", key, size->value);
	else
		seq_printf(out, "%s=" OP_AUTO_SIZE "\n", key);
}

void op_print_state(struct seq_file *out, const struct op_status *status)
{
	seq_printf(out, OP_STATE_SAMPLING "=%d\n", status->running);
	seq_printf(out, OP_STATE_BACKEND "=%s\n", op_control_backend_name());
	seq_printf(out, OP_STATE_TASK_HOOKS "=%d\n" OP_STATE_MAPPING_HOOK "=%d\n",
		   IS_ENABLED(CONFIG_TRACEPOINTS),
		   IS_ENABLED(CONFIG_KRETPROBES) && IS_ENABLED(CONFIG_PERF_EVENTS));
	print_size(out, OP_STATE_CPU_BUFFER_SIZE, &op_settings.cpu_buffer_size);
	print_size(out, OP_STATE_BUFFER_SIZE, &op_settings.buffer_size);
	if (status->run) {
		seq_printf(out, OP_STATE_MAPPINGS "=%s\n",
			   status->run->partial_mappings ? "partial" : "complete");
		seq_printf(out, OP_STATE_SAMPLE_RING "=%lu\n" OP_STATE_SIDEBAND_RING "=%lu\n",
			   status->run->shapes[OP_SAMPLE_RING].size,
			   status->run->shapes[OP_SIDEBAND_RING].size);
	}
	print_remarks(out, status, true);
	if (status->refused)
		seq_printf(out, OP_STATE_REFUSAL "=%s\n", status->refused->refusal);
}
