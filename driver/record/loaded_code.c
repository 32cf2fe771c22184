// SPDX-License-Identifier: GPL-2.0
/*
 * Reports the kernel code that comes and goes during a run: modules, their init code, and
 * BPF programs. The kernel reuses their addresses, so readers need both ends of each life.
 * perf has no record that removes a mapping, but a KSYMBOL record with the UNREGISTER flag
 * removes whatever lies at its address, so that record ends modules too.
 */
#include <linux/bpf.h>
#include <linux/filter.h>
#include <linux/kprobes.h>
#include <linux/mman.h>

#include "driver/kernel/compat.h"
#include "driver/record/loaded_code.h"
#include "driver/record/sideband_ring.h"
#include "driver/run/arch.h"
#include "driver/uapi/build_id_note.h"

static void __maybe_unused report_symbol(const struct op_kernel_symbol *symbol)
{
	size_t size = op_ksymbol_size(symbol);
	struct op_origin origin;
	void *to;

	preempt_disable();
	origin = op_origin_of(NULL);
	to = op_sideband_reserve(size);
	if (to) {
		op_encode_ksymbol(to, &origin, symbol);
		op_sideband_commit(size);
	}
	preempt_enable();
}

#ifdef CONFIG_MODULES
/*
 * Sets the build id of the module. sysfs has it only later, and by the time that the
 * recorder looks, it may show another build of the same name. struct module does not say
 * where the note is, so search the read-only data. If an embedded firmware image has such
 * a note too, there is no telling which is the module's, and none is taken.
 */
static void find_build_id(const struct module *mod, struct op_mapping *mapping)
{
	static const struct op_elf_note wanted = {
		sizeof(OP_BUILD_ID_NOTE_OWNER), OP_BUILD_ID_MAX, OP_BUILD_ID_NOTE_TYPE,
	};
	const size_t note_size = sizeof(wanted) + wanted.name_size + wanted.contents_size;
	const u8 *data = op_module_rodata(mod), *found = NULL;
	size_t at, id_size;

	for (at = 0; at + note_size <= op_module_rodata_size(mod); at += sizeof(u32)) {
		if (memcmp(data + at, &wanted, sizeof(wanted)) ||
		    !op_find_build_id(data + at, note_size, false, &id_size))
			continue;
		if (found)
			return;
		found = data + at + note_size - wanted.contents_size;
	}
	mapping->build_id = found;
	mapping->build_id_size = found ? wanted.contents_size : 0;
}

static void report_text(struct op_mapping *mapping, const void *text, size_t size)
{
	struct op_origin origin;

	if (!size)
		return;
	mapping->start = (unsigned long)text;
	mapping->length = size;
	preempt_disable();
	origin = op_origin_of(NULL);
	op_sideband_mapping(&origin, mapping);
	preempt_enable();
}

static void report_arrival(const struct module *mod)
{
	char name[MODULE_NAME_LEN + sizeof("[" OP_MODULE_INIT_SUFFIX)];
	struct op_mapping mapping = { .name = name, .prot = PROT_READ | PROT_EXEC };

	find_build_id(mod, &mapping);
	snprintf(name, sizeof(name), "[%s]", mod->name);
	report_text(&mapping, op_module_text(mod), op_module_text_size(mod));

	snprintf(name, sizeof(name), "[%s" OP_MODULE_INIT_SUFFIX, mod->name);
	mapping.pgoff = OP_MODULE_INIT_OFFSET;
	report_text(&mapping, op_module_init_text(mod), op_module_init_text_size(mod));
}

static void report_end(const struct module *mod, const void *text, size_t size)
{
	struct op_kernel_symbol symbol = {
		.start = (unsigned long)text,
		.length = size,
		.type = PERF_RECORD_KSYMBOL_TYPE_OOL,
		.removed = true,
		.name = mod->name,
	};

	if (size)
		report_symbol(&symbol);
}

/*
 * LIVE comes after the init function, and GOING after the exit function or a failed init.
 * Once the kernel has freed the init text, its size is 0.
 */
static int on_module(struct notifier_block *block, unsigned long state, void *data)
{
	const struct module *mod = data;

	if (state == MODULE_STATE_COMING)
		report_arrival(mod);
	else
		report_end(mod, op_module_init_text(mod), op_module_init_text_size(mod));
	if (state == MODULE_STATE_GOING)
		report_end(mod, op_module_text(mod), op_module_text_size(mod));
	return NOTIFY_DONE;
}
#else
#define on_module NULL
#endif

static struct notifier_block module_hook = { .notifier_call = on_module };

#if defined(CONFIG_BPF_SYSCALL) && defined(CONFIG_BPF_JIT) && defined(CONFIG_KPROBES)
static void report_bpf_function(const struct bpf_prog *function, const struct bpf_prog *named,
				bool removed)
{
	char tagged[sizeof(OP_BPF_PREFIX) + 2 * BPF_TAG_SIZE];
	struct op_kernel_symbol symbol = {
		.start = (unsigned long)function->bpf_func,
		.length = function->jited_len,
		.type = PERF_RECORD_KSYMBOL_TYPE_BPF,
		.removed = removed,
		.name = named->aux->ksym.name,
	};

	/* The kernel does not name the programs of unprivileged users. */
	if (!symbol.name[0]) {
		snprintf(tagged, sizeof(tagged), OP_BPF_PREFIX "%*phN", BPF_TAG_SIZE, named->tag);
		symbol.name = tagged;
	}
	report_symbol(&symbol);
}

/*
 * The kernel calls perf_event_bpf_event() before a program can first run, and after its
 * last reference is gone. The latter can happen in a softirq, which might have interrupted
 * another writer of the side-band ring, so that removal goes unreported. The next program
 * at the address still replaces the name.
 */
static int on_bpf_program(struct kprobe *probe, struct pt_regs *regs)
{
	const struct bpf_prog *program = (void *)op_arch_first_argument(regs);
	const struct bpf_prog_aux *aux = program->aux;
	bool removed = !atomic64_read(&aux->refcnt);
	u32 i;

	if (!program->jited || in_serving_softirq())
		return 0;
	report_bpf_function(aux->func_cnt ? aux->func[0] : program, program, removed);
	for (i = 1; i < aux->func_cnt; i++)
		report_bpf_function(aux->func[i], aux->func[i], removed);
	return 0;
}

static struct kprobe bpf_probe;
static bool bpf_probed;

static int hook_bpf(void)
{
	int err;

	bpf_probe = (struct kprobe){
		.symbol_name = "perf_event_bpf_event", .pre_handler = on_bpf_program,
	};
	err = register_kprobe(&bpf_probe);
	bpf_probed = !err;
	return err;
}

static void unhook_bpf(void)
{
	if (bpf_probed)
		unregister_kprobe(&bpf_probe);
	bpf_probed = false;
}
#else
static int hook_bpf(void) { return -ENOENT; }
static void unhook_bpf(void) { }
#endif

int op_loaded_code_start(void)
{
	if (hook_bpf() == -ENOMEM)
		return -ENOMEM;
	register_module_notifier(&module_hook);
	return 0;
}

void op_loaded_code_stop(void)
{
	unregister_module_notifier(&module_hook);
	unhook_bpf();
}
