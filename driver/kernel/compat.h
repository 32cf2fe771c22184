/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Hides every difference between the supported kernels. The HAVE_* macros come from the
 * compile probes in probes.c. The rest of the module is written for the newest kernel.
 */
#ifndef OPROFILE_COMPAT_H
#define OPROFILE_COMPAT_H

#include <linux/fs.h>
#include <linux/hrtimer.h>
#include <linux/interrupt.h>
#include <linux/irq_work.h>
#include <linux/module.h>
#include <linux/mount.h>
#include <linux/timer.h>

#include "compat_probes.h"

#ifndef HAVE_HRTIMER_SETUP
static inline void hrtimer_setup(struct hrtimer *timer,
				 enum hrtimer_restart (*function)(struct hrtimer *),
				 clockid_t clock, enum hrtimer_mode mode)
{
	hrtimer_init(timer, clock, mode);
	timer->function = function;
}
#endif

#ifndef HAVE_TIMER_DELETE_SYNC
#define timer_delete_sync del_timer_sync
#endif

#ifdef HAVE_D_MAKE_PERSISTENT
#define op_kill_super kill_anon_super
#else
#define op_kill_super kill_litter_super
static inline struct dentry *d_make_persistent(struct dentry *dentry,
					       struct inode *inode)
{
	d_add(dentry, inode);
	return dget(dentry);
}
#endif

#ifndef HAVE_SIMPLE_INODE_INIT_TS
static inline void simple_inode_init_ts(struct inode *inode)
{
#ifdef HAVE_INODE_SET_CTIME_CURRENT
	inode->i_mtime = inode_set_ctime_current(inode);
#else
	inode->i_ctime = current_time(inode);
	inode->i_mtime = inode->i_ctime;
#endif
	inode->i_atime = inode->i_mtime;
}
#endif

#ifdef HAVE_FILE_USER_INODE
#define op_file_path(file)	file_user_path(file)
#define op_file_inode(file)	file_user_inode(file)
#else
#define op_file_path(file)	(&(file)->f_path)
#define op_file_inode(file)	file_inode(file)
#endif

#ifdef HAVE_MODULE_MEMORY
#define op_module_text(mod)		((mod)->mem[MOD_TEXT].base)
#define op_module_text_size(mod)	((mod)->mem[MOD_TEXT].size)
#define op_module_init_text(mod)	((mod)->mem[MOD_INIT_TEXT].base)
#define op_module_init_text_size(mod)	((mod)->mem[MOD_INIT_TEXT].size)
#define op_module_rodata(mod)		((mod)->mem[MOD_RODATA].base)
#define op_module_rodata_size(mod)	((mod)->mem[MOD_RODATA].size)
#else
#define op_module_text(mod)		((mod)->core_layout.base)
#define op_module_text_size(mod)	((mod)->core_layout.text_size)
#define op_module_init_text(mod)	((mod)->init_layout.base)
#define op_module_init_text_size(mod)	((mod)->init_layout.text_size)
#define op_module_rodata(mod)		(op_module_text(mod) + op_module_text_size(mod))
#define op_module_rodata_size(mod)	((mod)->core_layout.ro_size - op_module_text_size(mod))
#endif

#ifdef HAVE_FILEMAP_GET_FOLIO
#define op_folio_t			struct folio
#define op_filemap_get_folio		filemap_get_folio
#define op_folio_test_uptodate		folio_test_uptodate
#define op_folio_put			folio_put
#define op_kmap_folio(folio)		kmap_local_folio(folio, 0)
#define op_kunmap			kunmap_local
#else
#define op_folio_t			struct page
#define op_filemap_get_folio		find_get_page
#define op_folio_test_uptodate		PageUptodate
#define op_folio_put			put_page
#define op_kmap_folio			kmap_atomic
#define op_kunmap			kunmap_atomic
#endif

#ifdef HAVE_NEWTASK_U64_FLAGS
#define OP_NEWTASK_ARGS	struct task_struct *task, u64 flags
#else
#define OP_NEWTASK_ARGS	struct task_struct *task, unsigned long flags
#endif

#ifdef HAVE_SWITCH_PREV_STATE
#define OP_SWITCH_ARGS	bool preempt, struct task_struct *prev, struct task_struct *next, \
			unsigned int prev_state
#else
#define OP_SWITCH_ARGS	bool preempt, struct task_struct *prev, struct task_struct *next
#endif

#ifndef task_is_running
#define task_is_running(task)	(READ_ONCE((task)->state) == TASK_RUNNING)
#endif

#ifdef HAVE_EXIT_GROUP_DEAD
#define OP_EXIT_ARGS	struct task_struct *task, bool group_dead
#else
#define OP_EXIT_ARGS	struct task_struct *task
#endif

/* The callback of walk_stackframe() has two signatures, with opposite meanings of its result. */
#ifdef HAVE_WALK_STACKFRAME_ADDRESS
#define OP_VISIT_RESULT		bool
#define OP_VISIT_ARGS		void *data, unsigned long address
#define OP_VISITED_ADDRESS	address
#define op_visit_on(more)	(more)
#else
#define OP_VISIT_RESULT		int
#define OP_VISIT_ARGS		struct stackframe *frame, void *data
#define OP_VISITED_ADDRESS	(frame->pc)
#define op_visit_on(more)	(!(more))
#endif

#ifndef HAVE_FILE_OPEN_ROOT_MNT
static inline struct file *file_open_root_mnt(struct vfsmount *mount, const char *name, int flags,
					      umode_t mode)
{
	return file_open_root(mount->mnt_root, mount, name, flags, mode);
}
#endif

/* Sends an interrupt line to one CPU. */
static inline int op_irq_move(unsigned int irq, unsigned int cpu)
{
#ifdef HAVE_INLINE_IRQ_FORCE_AFFINITY
	/*
	 * irq_force_affinity() calls a function that is not exported. Setting a hint also
	 * moves the line, and free_irq() warns unless the hint has been cleared again.
	 */
	return irq_set_affinity_hint(irq, cpumask_of(cpu)) ?: irq_set_affinity_hint(irq, NULL);
#else
	return irq_force_affinity(irq, cpumask_of(cpu));
#endif
}

#ifndef IRQ_WORK_INIT_HARD
#define IRQ_WORK_INIT_HARD(function) \
	((struct irq_work){ .flags = ATOMIC_INIT(IRQ_WORK_HARD_IRQ), .func = (function) })
#endif

/* Without this state, the next one begins only just after the init code has been freed. */
#ifndef HAVE_SYSTEM_FREEING_INITMEM
#define SYSTEM_FREEING_INITMEM	SYSTEM_RUNNING
#endif

#ifdef HAVE_TRACE_FLAG_IRQS_OFF
#define OP_TRACE_FLAG_IRQS_OFF	TRACE_FLAG_IRQS_OFF
#else
#define OP_TRACE_FLAG_IRQS_OFF	0x01
#endif

#ifdef HAVE_CPUID_API_HEADER
#include <asm/cpuid/api.h>
#endif

/* CPUID leaf 7, bit 15 of EDX. Older kernels store that word, but have no name for the bit. */
#if defined(CONFIG_X86) && !defined(X86_FEATURE_HYBRID_CPU)
#define X86_FEATURE_HYBRID_CPU	(CPUID_7_EDX * 32 + 15)
#endif

#ifndef HAVE_WRMSRQ
#define native_wrmsrq	native_wrmsrl
#endif

#endif /* OPROFILE_COMPAT_H */
