// SPDX-License-Identifier: GPL-2.0
/*
 * Finds the prologue of the function that holds a place, without symbols, and keeps the survey
 * from there. Data, or half an instruction, can look like a prologue, so the search goes
 * on to one that an epilogue confirms.
 */
#include "tools/common/unwind/arm/arm_function.h"

#include "tools/common/unwind/arm/arm_survey.h"

#include <stdlib.h>

#define MAX_PROLOGUES		4
/* How many bytes before its prologue's main push a function may have pushed its arguments. */
#define ARGUMENTS_REACH		32
/* The upper bits of "ldr pc, [ip, #N]!", with which a stub in the PLT ends. */
#define STUB_JUMP		0xe5bcf
/* Stubs are described in pieces of this many bytes. */
#define STUBS_AT_ONCE		2048

/* Halfwords that share a frame. */
struct stretch {
	uint16_t first, count;
	uint8_t frame;
};

struct function {
	uint32_t start;			/* a place */
	bool returns;
	struct op_arm_layout layout;
	unsigned int frame_count, stretch_count, call_count;
	struct stretch *stretches;	/* they follow the frames */
	uint16_t *calls;		/* the last halfword of each call; they follow the stretches */
	struct op_arm_frame frames[];
};

/*
 * Returns the end of the halfwords from @at on that have its frame, and lists their calls. This
 * reads four marks at a time. The mark at the survey's end is always 0, which stops the loop.
 */
static const uint8_t *pass_stretch(const struct op_arm_survey *survey, const uint8_t *at,
				   uint16_t **calls)
{
	const uint32_t frames = OP_ARM_FOUR_MARKS * (*at & OP_ARM_MARK_VALUE);

	for (;; at += 4) {
		uint32_t four = op_word_at(at) ^ frames, others;

		if (!(four & OP_ARM_FOUR_MARKS * (OP_ARM_MARK_VALUE | OP_ARM_MARK_CALL)))
			continue;
		others = four & OP_ARM_FOUR_MARKS * OP_ARM_MARK_VALUE;
		/* Keep only the calls below the first mark of another frame. */
		four &= OP_ARM_FOUR_MARKS * OP_ARM_MARK_CALL & ((others & -others) - 1);
		for (; four; four &= four - 1)
			*(*calls)++ = at - survey->marks + __builtin_ctz(four) / 8;
		if (others)
			return at + __builtin_ctz(others) / 8;
	}
}

/* Fills and counts the stretches and calls of @function. */
static void find_stretches(const struct op_arm_survey *survey, struct function *function)
{
	const uint8_t *at = survey->marks, *end = at + survey->end;
	uint16_t *calls = function->calls;

	while (at < end) {
		const uint8_t *first = at;
		uint8_t frame = *at & OP_ARM_MARK_VALUE;

		if (frame == OP_ARM_UNREACHED) {
			at += op_word_at(at) ? 1 : 4;
			continue;
		}
		at = pass_stretch(survey, at, &calls);
		if (frame < OP_ARM_FRAMES)
			function->stretches[function->stretch_count++] = (struct stretch){
				first - survey->marks, at - first, frame,
			};
	}
	function->call_count = calls - function->calls;
}

/* Copies @draft and its lists into the cache. */
static const struct function *keep(const struct op_code *code, const struct function *draft,
				   const struct op_arm_frame *frames)
{
	size_t frames_size = draft->frame_count * sizeof(*frames);
	size_t stretches_size = draft->stretch_count * sizeof(*draft->stretches);
	size_t calls_size = draft->call_count * sizeof(*draft->calls);
	struct function *function = op_function_cache_add(code->functions, draft->start,
							  sizeof(*draft) + frames_size +
							  stretches_size + calls_size);

	if (!function)
		return NULL;
	*function = *draft;
	memcpy(function->frames, frames, frames_size);
	function->stretches = memcpy(function->frames + draft->frame_count, draft->stretches,
				     stretches_size);
	function->calls = memcpy(function->stretches + draft->stretch_count, draft->calls, calls_size);
	return function;
}

static const struct function *add_function(const struct op_code *code, uint32_t start)
{
	const struct function *function;
	struct op_arm_survey survey;
	struct function draft;

	op_arm_survey(code, start, &survey);
	draft = (struct function){ start, survey.returns, survey.layout, .frame_count = survey.frame_count };
	draft.stretches = malloc((survey.end + 1) * (sizeof(*draft.stretches) + sizeof(*draft.calls)));
	if (!draft.stretches)
		return NULL;
	draft.calls = (uint16_t *)(draft.stretches + survey.end);
	find_stretches(&survey, &draft);
	function = keep(code, &draft, survey.frames);
	free(draft.stretches);
	return function;
}

/* The stretch that holds @place, or NULL. */
static const struct stretch *stretch_at(const struct function *function, uint32_t place)
{
	uint32_t at = (place - function->start) / 2;
	size_t low = 0, high = (place ^ function->start) & 1 ? 0 : function->stretch_count;

	while (low < high) {
		size_t middle = (low + high) / 2;
		const struct stretch *stretch = &function->stretches[middle];

		if (at < stretch->first)
			high = middle;
		else if (at - stretch->first >= stretch->count)
			low = middle + 1;
		else
			return stretch;
	}
	return NULL;
}

/* A push that includes lr but not the pc, or a store of lr that moves sp down. */
static bool is_arm_prologue(const uint8_t *at)
{
	uint32_t word = op_word_at(at);

	return (word & 0xffffe000) == 0xe92d4000 || (word & 0xfffff000) == 0xe52de000;
}

static bool is_thumb_prologue(const uint8_t *at)
{
	uint32_t word = op_half_at(at) << 16 | op_half_at(at + 2);

	return at[1] == 0xb5 || (word & 0xffffe000) == 0xe92d4000 || (word & 0xffffff00) == 0xf84ded00;
}

/* Searches down from @at, but not below @lowest. Returns NULL if there is no prologue. */
static const uint8_t *find_prologue(const uint8_t *lowest, const uint8_t *at, bool is_thumb)
{
	for (; !is_thumb && at >= lowest; at -= 4) {
		if (at[2] == 0x2d && is_arm_prologue(at))
			return at;
	}
	for (; is_thumb && at >= lowest; at -= 2) {
		if ((at[1] == 0xb5 || at[0] == 0x2d || at[0] == 0x4d) && is_thumb_prologue(at))
			return at;
	}
	return NULL;
}

/* A variadic function first pushes some of r0 to r3, or makes room for them. */
static bool pushes_arguments(const uint8_t *at, bool is_thumb)
{
	uint32_t word = is_thumb ? op_half_at(at) : op_word_at(at);

	if (is_thumb)
		return (word > 0xb400 && word <= 0xb40f) || (word > 0xb080 && word <= 0xb084);
	return (word > 0xe92d0000 && word <= 0xe92d000f) || word == 0xe52d3004 ||
	       (word > 0xe24dd000 && word <= 0xe24dd010);
}

static const struct function *function_from(const struct op_code *code, uint32_t start)
{
	const struct op_cached_function *known = op_function_cache_find(code->functions, start);

	return known && known->place == start ? known->data : add_function(code, start);
}

/* The prologue at @place has the bytes at @prologue, and @reach more can be read before them. */
static const struct function *function_with(const struct op_code *code, uint32_t place,
					    const uint8_t *prologue, uint32_t reach)
{
	uint32_t step = place & 1 ? 2 : 4;

	for (uint32_t back = step; back <= ARGUMENTS_REACH && back <= reach; back += step) {
		const struct function *function;

		if (!pushes_arguments(prologue - back, place & 1))
			continue;
		function = function_from(code, place - back);
		if (function && stretch_at(function, place))
			return function;
	}
	return function_from(code, place);
}

/* Returns the bytes at @address, and sets *@reach to how many before them can be read. */
static const uint8_t *code_around(const struct op_code *code, uint32_t address, uint32_t *reach)
{
	struct op_cursor bytes = op_code_instructions(code, address);
	uint32_t step = 2 * (OP_ARM_SURVEY_LIMIT + 1);

	if (bytes.left < 2)
		return NULL;
	/* Only bytes of the same segment end where these do. Bisect for its start. */
	for (*reach = 0; step >= 4 && *reach < 2 * OP_ARM_SURVEY_LIMIT; step /= 2) {
		uint32_t back = *reach + step;

		if (back <= address && op_code_instructions(code, address - back).left == bytes.left + back)
			*reach = back;
	}
	return bytes.at;
}

/* A linker's stubs have no frame. Their table holds only these, and Thumb's "bx pc". */
static bool is_part_of_stub(const uint8_t *at)
{
	uint32_t word = op_word_at(at);

	return word >> 12 == 0xe28fc || word >> 12 == 0xe28cc || word >> 12 == STUB_JUMP ||
	       (uint16_t)word == 0x4778;
}

static bool is_in_stub(const struct op_code *code, uint32_t place)
{
	struct op_cursor bytes = op_code_instructions(code, place);
	const uint8_t *at;

	while (!(place & 3) && (at = op_take(&bytes, 4)) && is_part_of_stub(at)) {
		if (op_word_at(at) >> 12 == STUB_JUMP)
			return true;
	}
	return false;
}

static const struct function *search(const struct op_code *code, uint32_t place)
{
	const struct function *found = NULL;
	bool is_thumb = place & 1;
	uint32_t reach, step = is_thumb ? 2 : 4;
	const uint8_t *here = code_around(code, place & ~1U, &reach), *at;

	if (!here || (place & 3) == 2)
		return NULL;
	/* Prologues are read as four bytes, which the end of the segment may not have. */
	at = op_code_instructions(code, place & ~1U).left < 4 ? here - step : here;
	for (int i = 0; i < MAX_PROLOGUES && (at = find_prologue(here - reach, at, is_thumb)); i++) {
		uint32_t back = here - at;
		const struct function *function = function_with(code, place - back, at, reach - back);

		if (!function)
			return NULL;
		/* No function reaches past the next one's prologue, so any later one was false. */
		if (stretch_at(function, place))
			found = function;
		if (function->returns)
			break;
		at -= step;
	}
	return found;
}

/* @place is that of an instruction or of its second half. */
static const struct function *function_at(const struct op_code *code, uint32_t place)
{
	const struct op_cached_function *known = op_function_cache_find(code->functions, place);
	const struct function *function = known ? known->data : NULL;

	if (function && function->returns && stretch_at(function, place))
		return function;
	if (place == code->functions->last_failure || is_in_stub(code, place))
		return NULL;
	function = search(code, place);
	if (!function)
		code->functions->last_failure = place;
	return function;
}

/* A frame that waits for a call is as it was at that call. */
static uint32_t place_of_frame(uint32_t place, bool interrupted)
{
	return interrupted ? place : place - (place & 1 ? 2 : 4);
}

bool op_arm_surveyed_rule(const struct op_code *code, uint32_t place, bool interrupted,
			  struct op_rule *rule)
{
	const struct function *function = function_at(code, place_of_frame(place, interrupted));
	const struct stretch *stretch =
		function ? stretch_at(function, place_of_frame(place, interrupted)) : NULL;

	if (!stretch)
		return false;
	op_arm_frame_rule(&function->layout, function->frames[stretch->frame], rule);
	return true;
}

static void describe_frame(const struct function *function, unsigned int frame,
			   const struct op_rule_sink *sink)
{
	const struct stretch *stretch = function->stretches, *end = stretch + function->stretch_count;
	const uint16_t *call = function->calls, *calls_end = call + function->call_count;
	struct op_rule rule;

	op_arm_frame_rule(&function->layout, function->frames[frame], &rule);
	sink->begin_rule(sink->context, &rule);
	for (; stretch < end; stretch++) {
		if (stretch->frame != frame)
			continue;
		sink->interrupted(sink->context, function->start + 2 * stretch->first,
				  2 * stretch->count - 1);
		for (; call < calls_end && *call < stretch->first + stretch->count; call++) {
			if (*call >= stretch->first)
				sink->returned_to(sink->context, function->start + 2 * (*call + 1), 1);
		}
	}
}

static void describe_stubs(const struct op_code *code, uint32_t place, const struct op_rule_sink *sink)
{
	uint32_t reach = 0, back = 0, size = 0;
	const uint8_t *here = code_around(code, place, &reach);
	size_t left = op_code_instructions(code, place).left;
	struct op_rule rule;

	if (!here || !sink->begin_function(sink->context, place - place % STUBS_AT_ONCE))
		return;
	while (back < place % STUBS_AT_ONCE && back < reach && is_part_of_stub(here - back - 4))
		back += 4;
	while (place % STUBS_AT_ONCE + size < STUBS_AT_ONCE && size + 4 <= left &&
	       is_part_of_stub(here + size))
		size += 4;
	op_arm_frame_rule(NULL, (struct op_arm_frame){ .base = OP_ARM_SP }, &rule);
	sink->begin_rule(sink->context, &rule);
	sink->interrupted(sink->context, place - back, back + size);
}

bool op_arm_describe_function(const struct op_code *code, uint64_t place, bool interrupted,
			      const struct op_rule_sink *sink)
{
	const struct function *function = function_at(code, place_of_frame(place, interrupted));

	if (interrupted && is_in_stub(code, place)) {
		describe_stubs(code, place, sink);
		return true;
	}
	if (function && sink->begin_function(sink->context, function->start)) {
		for (unsigned int frame = 1; frame < function->frame_count; frame++)
			describe_frame(function, frame, sink);
	}
	return function;
}
