// SPDX-License-Identifier: GPL-2.0
/* Stage: shows the module's warning and substitution notes to the user, once per recording. */
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"
#include "tools/device/stages/stage.h"

/* The hashes of the sentences that were shown most recently. */
static uint32_t shown[32];
static unsigned int shown_count;

static void show_once(const char *sentence)
{
	uint32_t hash = hash_bytes(1, sentence, strlen(sentence));

	for (unsigned int i = 0; i < shown_count && i < ARRAY_SIZE(shown); i++)
		if (shown[i] == hash)
			return;
	shown[shown_count++ % ARRAY_SIZE(shown)] = hash;
	warn_user("%s", sentence);
}

static void begin(struct stage *stage)
{
	/* With --keep the stream restarts every few seconds, and the log may be on flash. */
	if (!stage->context->keeper)
		shown_count = 0;
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	if (record->type == OP_RECORD_NOTE) {
		const char *text = ((const struct op_note_record *)record)->text;
		const char *sentence = after_prefix(text, OP_NOTE_SUBSTITUTION "=");

		if (!sentence)
			sentence = after_prefix(text, OP_NOTE_WARNING "=");
		if (sentence)
			show_once(sentence);
	}
	stage_pass_record(stage, record);
}

const struct stage_ops warnings_stage = {
	.begin = begin,
	.take_record = take_record,
	.ignores_user_mappings = true,
};
