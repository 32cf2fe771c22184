// SPDX-License-Identifier: GPL-2.0
/* Names each sample of one event, and its caller. A process has one collector. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "tools/device/os/text.h"
#include "tools/device/top/hot_collect.h"
#include "tools/device/top/kernel_names.h"
#include "tools/device/top/process_names.h"
#include "tools/device/unwind/code_history.h"

#define NO_SYMBOL	"(no symbols)"
#define UNKNOWN		"(unknown)"
#define MAX_IDS		64

/* Each run with other settings gives the event a new id. The name follows the attr. */
static struct described_event {
	uint64_t id, period, sample_type;
} described, chosen[MAX_IDS];
static unsigned int chosen_count;

void hot_notice(struct hot_facts *facts, const char *sentence)
{
	for (unsigned int i = 0; i < facts->notice_count; i++)
		if (!strcmp(facts->notices[i], sentence))
			return;
	if (facts->notice_count == HOT_MAX_NOTICES)
		return;
	facts->notices[facts->notice_count] =
		strdup(facts->notice_count < HOT_MAX_NOTICES - 1 ? sentence : "Further warnings are left out.");
	facts->notice_count += !!facts->notices[facts->notice_count];
}

static void take_note(struct hot_facts *facts, const char *text)
{
	const char *backend = after_prefix(text, OP_NOTE_BACKEND "=");
	const char *sentence = after_prefix(text, OP_NOTE_SUBSTITUTION "=") ?:
			       after_prefix(text, OP_NOTE_WARNING "=");

	if (backend)
		copy_text(facts->backend, sizeof(facts->backend), backend);
	if (sentence)
		hot_notice(facts, sentence);
}

static void take_attr(const struct op_attr_record *record)
{
	struct perf_event_attr attr = { };

	memcpy(&attr, record->attr, sizeof(record->attr));
	described = (struct described_event){ record->id, attr.sample_period, attr.sample_type };
}

static void take_event_name(struct hot_facts *facts, const struct op_event_name_record *record)
{
	size_t used = strlen(facts->other_events);

	if (record->update != OP_EVENT_UPDATE_NAME || record->id != described.id)
		return;
	if (*facts->event && strcasecmp(facts->event, record->name) != 0) {
		if (!strstr(facts->other_events, record->name))
			snprintf(facts->other_events + used, sizeof(facts->other_events) - used, " %s",
				 record->name);
		return;
	}
	copy_text(facts->event, sizeof(facts->event), record->name);
	facts->has_event = true;
	facts->has_callers |= !!(described.sample_type & PERF_SAMPLE_CALLCHAIN);
	chosen[chosen_count++ % MAX_IDS] = described;
}

static const struct described_event *find_chosen(uint64_t id)
{
	for (unsigned int i = 0; i < chosen_count && i < MAX_IDS; i++)
		if (chosen[i].id == id)
			return &chosen[i];
	return NULL;
}

static void take_throttle(struct hot_list *list, const struct op_throttle_record *record)
{
	const struct described_event *event = find_chosen(record->id);

	list->throttles++;
	/* The module of the first release gives no figures. */
	if (record->header.size >= sizeof(*record))
		op_throttling_add(&list->throttling, record->figures, event ? event->period : 0);
}

void hot_collect_record(struct hot_collector *collector, const struct perf_event_header *record)
{
	const struct op_lost_samples_record *lost = (const void *)record;

	if (record->type == OP_RECORD_NOTE)
		take_note(&collector->facts, ((const struct op_note_record *)record)->text);
	else if (record->type == OP_RECORD_ATTR)
		take_attr((const void *)record);
	else if (record->type == OP_RECORD_EVENT_UPDATE)
		take_event_name(&collector->facts, (const void *)record);
	else if (record->type == PERF_RECORD_LOST_SAMPLES && find_chosen(lost->sample_id.id))
		collector->list.lost += lost->lost;
	else if (record->type == PERF_RECORD_LOST)
		collector->list.sideband_lost += ((const struct op_lost_record *)record)->lost;
	else if (record->type == PERF_RECORD_THROTTLE)
		take_throttle(&collector->list, (const void *)record);
	if (!collector->history_is_kept)
		code_history_note(record);
	process_names_note(record);
	kernel_names_note(record);
}

/* A look-up of one address of a sample, and where its results go. */
struct naming {
	const struct op_sample_record *sample;
	uint64_t address;
	char *image, *symbol;
};

/* In a stripped file, the unwind tables still tell the functions apart. */
static void name_in_file(void *context)
{
	const struct naming *naming = context;
	const struct code_mapping *mapping =
		code_history_find(naming->sample->pid, naming->sample->time, naming->address);
	struct op_function function;
	struct op_location location;
	struct op_fde fde;

	if (!mapping)
		return;
	code_file_locate(mapping, naming->sample->pid, naming->address, &location);
	copy_text(naming->image, HOT_NAME_MAX, base_name(location.name));
	if (!location.code)
		return;
	if (op_code_function(location.code, location.address, &function) && *function.name)
		copy_text(naming->symbol, HOT_NAME_MAX, function.name);
	else if (op_cfi_find(&location.code->eh_frame, location.address, &fde))
		snprintf(naming->symbol, HOT_NAME_MAX, "%.200s@0x%" PRIx64, naming->image, fde.start);
}

static void name_address(struct naming naming, bool is_kernel)
{
	const char *image = UNKNOWN;
	const char *symbol = is_kernel ? kernel_name_of(naming.address, naming.sample->time, &image) : NULL;

	copy_text(naming.image, HOT_NAME_MAX, image);
	copy_text(naming.symbol, HOT_NAME_MAX, symbol ?: NO_SYMBOL);
	if (!is_kernel)
		code_files_read(name_in_file, &naming);
}

/* The chain begins with the sampled address. After a context mark, an address is no return. */
static void name_caller(struct hot_place *place, const struct op_sample_record *sample,
			struct op_words chain)
{
	struct naming naming = { sample, 0, place->names[HOT_CALLER_IMAGE], place->names[HOT_CALLER] };
	bool is_kernel = false, is_return = false, is_first = true;

	for (size_t i = 0; i < chain.count; i++) {
		uint64_t word = op_word(&chain, i);

		if (word >= PERF_CONTEXT_MAX) {
			/* The user's frame is not the caller of the last kernel frame that was found. */
			if (!is_first && is_kernel && sample->header.misc & OP_MISC_KERNEL_CHAIN_CUT)
				break;
			is_kernel = word == PERF_CONTEXT_KERNEL;
			is_return = false;
		} else if (is_first) {
			is_first = false;
			is_return = true;
		} else {
			naming.address = word - (is_return ? OP_INTO_CALL : 0);
			name_address(naming, is_kernel);
			return;
		}
	}
	copy_text(naming.symbol, HOT_NAME_MAX, UNKNOWN);
}

void hot_collect_sample(struct hot_collector *collector, const struct op_sample_record *sample)
{
	struct op_cursor rest = op_cursor(sample + 1, sample->header.size - sizeof(*sample), false);
	const struct described_event *event = find_chosen(sample->id);
	struct hot_list *list = &collector->list;
	uint64_t samples = 1, weight;
	struct hot_place place;

	if (!event)
		return;
	weight = event->sample_type & PERF_SAMPLE_PERIOD ? op_u64(&rest) :
							  event->period * (sample->late ?: 1);
	/* A merged sample ends with the number of samples in it. */
	if (event->sample_type & PERF_SAMPLE_WEIGHT && rest.left)
		memcpy(&samples, rest.at + rest.left - sizeof(samples), sizeof(samples));
	place.pid = sample->pid;
	copy_text(place.names[HOT_PROCESS], HOT_NAME_MAX, process_name_at(sample->pid, sample->time) ?: UNKNOWN);
	name_address((struct naming){ sample, sample->ip, place.names[HOT_IMAGE], place.names[HOT_SYMBOL] },
		     (sample->header.misc & PERF_RECORD_MISC_CPUMODE_MASK) == PERF_RECORD_MISC_KERNEL);
	*place.names[HOT_CALLER_IMAGE] = '\0';
	*place.names[HOT_CALLER] = '\0';
	if (collector->wants_callers && event->sample_type & PERF_SAMPLE_CALLCHAIN) {
		name_caller(&place, sample, op_take_words(&rest, op_u64(&rest)));
		if (sample->header.misc & OP_MISC_USER_CHAIN_WALKED)
			hot_notice(&collector->facts, "The callers come from frame pointers, and may skip one.");
	}
	hot_list_add(list, &place, samples, weight);
	if (!list->first_time || sample->time < list->first_time)
		list->first_time = sample->time;
	if (sample->time > list->last_time)
		list->last_time = sample->time;
}
