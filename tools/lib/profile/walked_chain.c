// SPDX-License-Identifier: GPL-2.0
/*
 * Checks a chain that the module walked by frame pointers. The module cannot tell a
 * frame from anything else that the register points at. So a link from a function to
 * its caller is kept only if the function has a frame, and if a call instruction
 * precedes the return address.
 */
#include "tools/lib/profile/walked_chain.h"

#include <string.h>

#include "tools/common/unwind/go_runtime.h"
#include "tools/lib/profile/hidden_caller.h"

/* In bytes: the furthest that a C library's start-up function lies before the next symbol. */
#define MAX_START_SIZE	4096
/* In bytes: the most that it takes to make one call's result the next one's argument. */
#define MAX_MOVE_SIZE	8

/* What the code shows about one place in a chain. It is worked out once. */
struct site {
	enum op_frame_pointer frame;
	bool mode;			/* the place has the machine's mode bit: it is Thumb code */
	bool starts_thread;
	bool samples_have_link;		/* so the caller of a frameless leaf is known, or lost */
	enum op_go_role go_role;
	struct op_transfer call;	/* the call that returns here */
};

static struct op_unwind_image *image_of(struct op_unwinding *unwinding,
					const struct op_frame *frame)
{
	return frame->vaddr_known ? op_unwinding_image(unwinding, frame->image) : NULL;
}

static bool is_among(const char *name, const char *const *prefixes)
{
	while (*prefixes && !op_starts_with(name, *prefixes))
		prefixes++;
	return *prefixes;
}

/* Whether @frame is in the C library code that calls main() or a thread's function. */
static bool starts_thread(const struct op_code *code, const struct op_frame *frame)
{
	static const char *const starters[] = {
		"__libc_start_call_main", "__libc_start_main", "libc_start_main_stage2",
		"_ZL15__pthread_start", NULL,
	};
	/* A stripped library has no names for those, but they lie just before these exports. */
	static const char *const neighbours[] = {
		"__libc_start_main", "pthread_create", "__pthread_create", NULL,
	};
	const struct op_symtab *symtab = &frame->image->symtab;
	size_t next = op_count_up_to(symtab->symbols.at, symtab->symbols.count,
				     sizeof(*symtab->symbols.at), frame->vaddr);

	if (op_code_is_entry(code, frame->vaddr))
		return true;
	if (frame->symbol)
		return is_among(frame->symbol->raw_name, starters) ||
		       !strcmp(frame->symbol->raw_name, "start_thread");
	return next < symtab->symbols.count &&
	       symtab->symbols.at[next].start - frame->vaddr < MAX_START_SIZE &&
	       is_among(symtab->symbols.at[next].raw_name, neighbours);
}

/*
 * musl's caller of a thread's function has a name that any program may use, "start". It is
 * told from those by passing that function's result straight to __pthread_exit().
 */
static bool starts_musl_thread(const struct op_code *code, const struct op_frame *frame,
			       uint64_t place)
{
	const struct op_machine *machine = code->source.machine;
	struct op_transfer next;
	struct op_function callee;

	if (!frame->symbol || !op_starts_with(frame->symbol->raw_name, "start"))
		return false;
	for (uint64_t at = place; at < place + MAX_MOVE_SIZE; at += next.size) {
		next = machine->transfer_at(code, at);
		if (next.kind == OP_DIRECT_CALL)
			return op_code_function(code, next.target, &callee) &&
			       op_ends_with(callee.name, "pthread_exit");
	}
	return false;
}

static const struct site *site_of(struct op_unwind_image *image, const struct op_frame *frame,
				  uint64_t place, bool interrupted)
{
	const struct op_code *code = &image->code;
	const struct op_machine *machine = code->source.machine;
	struct site *site = op_hash_get(&image->sites, op_site_key(place, interrupted));

	if (site)
		return site;
	site = op_alloc(1, sizeof(*site));
	site->mode = place & machine->mode_bit;
	site->frame = machine->frame_pointer_at(code, place, interrupted);
	site->samples_have_link = machine->returns_by_link;
	site->go_role = op_go_role(code, place, interrupted);
	if (!interrupted) {
		site->call = op_code_call_before(code, place);
		site->starts_thread = site->go_role == OP_GO_THREAD_START ||
				      starts_thread(code, frame) ||
				      starts_musl_thread(code, frame, place);
	}
	op_hash_put(&image->sites, op_site_key(place, interrupted), site);
	return site;
}

/* The frame whose link to its caller is being checked. */
struct callee {
	const struct op_frame *frame;
	const struct site *site;	/* NULL if its code is not available */
	bool interrupted;
	bool changed_mode;		/* ARM and Thumb use different frame pointers */
};

/* Whether the frame at @site, which is NULL without its code, can be the caller of @callee. */
static bool link_holds(struct op_unwinding *unwinding, const struct callee *callee,
		       struct op_unwind_image *image, const struct site *site)
{
	if (site && !site->call.kind)
		return false;
	/* Code that is not available is trusted, except the kernel's stubs: they have no frames. */
	if (!callee->site)
		return callee->frame->image->kind != OP_IMAGE_VDSO &&
		       callee->frame->image->kind != OP_IMAGE_SPECIAL;
	if (callee->site->frame != OP_FP_UNSET || !callee->interrupted ||
	    callee->site->samples_have_link)
		return callee->site->frame == OP_FP_WALKABLE && !callee->changed_mode;
	if (!site)
		return true;
	/*
	 * The leaf has no frame. If this caller has none either, the frame pointer may be
	 * left over from any function further up.
	 */
	if (site->frame != OP_FP_WALKABLE &&
	    !(site->starts_thread && site->call.kind == OP_INDIRECT_CALL))
		return false;
	return op_hides_one_caller(unwinding, callee->frame, image, &site->call);
}

static const struct site *first_site(struct op_unwinding *unwinding, const struct op_record *record,
				     const struct op_frame *frame)
{
	struct op_unwind_image *image = image_of(unwinding, frame);
	bool thumb = record->misc & OP_MISC_USER_THUMB;

	return image ? site_of(image, frame, frame->vaddr | thumb, true) : NULL;
}

bool op_check_walked_chain(struct op_unwinding *unwinding, const struct op_record *record,
			   struct op_stack *stack, size_t first, bool linked)
{
	const struct op_frame *frames = stack->frames.at;
	struct callee callee = {
		.frame = &frames[first], .interrupted = true,
		.site = first_site(unwinding, record, &frames[first]),
	};
	bool started = false;
	size_t count = stack->frames.count, kept;

	for (kept = first + 1; kept < count && op_is_code_map(frames[kept].map); kept++) {
		const struct op_frame *frame = &frames[kept];
		struct op_unwind_image *image = image_of(unwinding, frame);
		const struct site *site =
			image ? site_of(image, frame, frame->vaddr + OP_INTO_CALL, false) : NULL;

		if (site && site->go_role == OP_GO_GOROUTINE_EXIT) {
			started |= callee.site && callee.site->frame == OP_FP_WALKABLE;
			break;
		}
		if (linked && kept == first + 1 ? site && !site->call.kind :
						  !link_holds(unwinding, &callee, image, site))
			break;
		started |= site && site->starts_thread;
		callee = (struct callee){
			.frame = frame, .site = site,
			.changed_mode = site && callee.site && callee.site->frame != OP_FP_UNSET &&
					 site->mode != callee.site->mode,
		};
	}
	/*
	 * Without the last frame's code, rely on the module's view of whether the chain is
	 * whole.
	 */
	if (!callee.site && kept == count && !(record->misc & OP_MISC_USER_CHAIN_CUT))
		started = true;
	if (!started && callee.site && callee.site->frame != OP_FP_WALKABLE &&
	    !callee.site->go_role)
		unwinding->frameless++;
	stack->frames.count = kept;
	return started;
}
