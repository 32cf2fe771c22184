// SPDX-License-Identifier: GPL-2.0
/* Stage: starts each recording with the command line, and the options that reports use. */
#include "tools/device/stages/stage.h"

static void begin(struct stage *stage)
{
	const struct stage_context *context = stage->context;
	union record_buffer record;

	make_command_line(&record, context->command_line);
	output_record(context->output, &record);
	if (*context->settings->vmlinux)
		output_note(context->output, OP_NOTE_VMLINUX, context->settings->vmlinux);
	if (*context->settings->separate)
		output_note(context->output, OP_NOTE_SEPARATE, context->settings->separate);
}

const struct stage_ops invocation_stage = {
	.begin = begin,
};
