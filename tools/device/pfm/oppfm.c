// SPDX-License-Identifier: GPL-2.0
/*
 * oppfm: a helper program that looks up this CPU's core events in libpfm4, so that the device
 * tools need not link that library. tools/device/module/model_events.h describes its output.
 */
#include <inttypes.h>
#include <perfmon/pfmlib.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "tools/device/module/model_events.h"

/* Bits of an event select register. */
#define BOTH_MODES		(3ULL << 16)
#define INTERRUPT_AND_ENABLE	(1ULL << 20 | 1ULL << 22)
#define ANY_THREAD		(1ULL << 21)
#define HIGH_HALF		(~0ULL << 32)
/*
 * On Intel, event code 0 selects a fixed counter by its unit mask. Masks from this value up
 * select top-down metrics, which are fractions of one fixed counter.
 */
#define FIRST_METRIC		0x8000

#define MAX_REGISTERS		8

static bool find_pmu(pfm_pmu_t id, pfm_pmu_info_t *pmu)
{
	*pmu = (pfm_pmu_info_t){ .size = sizeof(*pmu) };
	return pfm_get_pmu_info(id, pmu) == PFM_SUCCESS && pmu->is_present;
}

static bool find_event(int index, pfm_event_info_t *event)
{
	*event = (pfm_event_info_t){ .size = sizeof(*event) };
	return pfm_get_event_info(index, PFM_OS_NONE, event) == PFM_SUCCESS;
}

static const char *check_select(uint64_t select, bool is_amd)
{
	if ((select & BOTH_MODES) != BOTH_MODES)
		return "it picks a mode; do that with NAME:count:0:kernel:user";
	select &= ~(BOTH_MODES | INTERRUPT_AND_ENABLE);
	if (!is_amd && select & ANY_THREAD)
		return "it counts for both threads of a core, which the module does not set up";
	if (!is_amd && select & HIGH_HALF)
		return "it filters on transactions, which the module does not set up";
	if (!is_amd && !(select & 0xff) && (select & 0xffff) >= FIRST_METRIC)
		return "it is read from the metrics register, which cannot be sampled";
	if (select & ~X86_RAW_BITS)
		return "it needs control bits beyond edge, invert and counter mask";
	return NULL;
}

/* Returns NULL, or why the event cannot be used: "" if there is no such event. */
static const char *encode(const char *name, uint64_t *raw)
{
	uint64_t registers[MAX_REGISTERS] = { };
	pfm_pmu_encode_arg_t answer = {
		.codes = registers, .count = MAX_REGISTERS, .size = sizeof(answer),
	};
	int error = pfm_get_os_event_encoding(name, PFM_PLM0 | PFM_PLM3, PFM_OS_NONE, &answer);
	pfm_event_info_t event;
	pfm_pmu_info_t pmu;

	if (error == PFM_ERR_NOTFOUND || error == PFM_ERR_ATTR || error == PFM_ERR_INVAL)
		return "";
	if (error == PFM_ERR_UMASK)
		return "it needs a unit mask, as NAME.MASK; ophelp lists them";
	if (error != PFM_SUCCESS)
		return pfm_strerror(error);
	if (!find_event(answer.idx, &event) || !find_pmu(event.pmu, &pmu) ||
	    pmu.type != PFM_PMU_TYPE_CORE)
		return "it is not counted by the core's own counters";
	if (answer.count > 1)
		return "it needs a second register, which the module does not set; use perf for it";
	*raw = registers[0] & X86_RAW_BITS;
	return check_select(registers[0], !strncmp(pmu.name, "amd", 3));
}

/* Skips an event that cannot be used, or whose name selects an event of an earlier PMU. */
static void list_one(const pfm_event_info_t *event, const char *mask, const char *text)
{
	char name[2 * EVENT_NAME_MAX];
	uint64_t raw = 0;

	snprintf(name, sizeof(name), "%s%s%s", event->name, *mask ? "." : "", mask);
	if (strlen(name) < EVENT_NAME_MAX && !encode(name, &raw) &&
	    pfm_find_event(name) == event->idx)
		printf("%s\t%" PRIx64 "\t%.*s\n", name, raw, (int)strcspn(text, "\n"), text);
}

static void list_masks(const pfm_event_info_t *event)
{
	bool has_masks = false;

	for (int i = 0; i < event->nattrs; i++) {
		pfm_event_attr_info_t mask = { .size = sizeof(mask) };

		if (pfm_get_event_attr_info(event->idx, i, PFM_OS_NONE, &mask) != PFM_SUCCESS ||
		    mask.type != PFM_ATTR_UMASK)
			continue;
		has_masks = true;
		list_one(event, mask.name, mask.desc ? mask.desc : "");
	}
	if (!has_masks)
		list_one(event, "", event->desc ? event->desc : "");
}

static void list(void)
{
	pfm_event_info_t event;
	pfm_pmu_info_t pmu;

	for (pfm_pmu_t id = PFM_PMU_NONE; id < PFM_PMU_MAX; id++) {
		if (!find_pmu(id, &pmu) || pmu.type != PFM_PMU_TYPE_CORE)
			continue;
		for (int i = pmu.first_event; i != -1; i = pfm_get_event_next(i))
			if (find_event(i, &event))
				list_masks(&event);
	}
}

static void look_up(const char *name)
{
	uint64_t raw = 0;
	/* libpfm4 ignores everything after a comma, so treat such a name as unknown. */
	const char *refusal = strchr(name, ',') ? "" : encode(name, &raw);

	if (!refusal)
		printf("%s\t%" PRIx64 "\t\n", name, raw);
	else if (*refusal)
		printf("%s\t\t%s\n", name, refusal);
}

int main(int argc, char **argv)
{
	if (argc > 2) {
		fputs("oppfm: give one event or none; ophelp is the command for people\n", stderr);
		return 2;
	}
	/* A CPU that libpfm4 does not know simply has no further events. */
	if (pfm_initialize() != PFM_SUCCESS)
		return 0;
	if (argc == 2)
		look_up(argv[1]);
	else
		list();
	return fflush(stdout) || ferror(stdout);
}
