// SPDX-License-Identifier: GPL-2.0
/*
 * Compile probes. probes.mk compiles each section alone against the kernel's headers, and
 * defines HAVE_NAME if section PROBE_NAME builds. Nothing here is linked.
 */

#ifdef PROBE_BASELINE
#include <linux/types.h>
#endif

#ifdef PROBE_HRTIMER_SETUP
#include <linux/hrtimer.h>
void *probe = hrtimer_setup;
#endif

#ifdef PROBE_TIMER_DELETE_SYNC
#include <linux/timer.h>
void *probe = timer_delete_sync;
#endif

#ifdef PROBE_D_MAKE_PERSISTENT
#include <linux/dcache.h>
void *probe = d_make_persistent;
#endif

#ifdef PROBE_FILE_USER_INODE
#include <linux/fs.h>
void *probe = file_user_inode;
#endif

#ifdef PROBE_MODULE_MEMORY
#include <linux/module.h>
int probe = MOD_TEXT;
#endif

#ifdef PROBE_FILEMAP_GET_FOLIO
#include <linux/pagemap.h>
void *probe = filemap_get_folio;
#endif

#ifdef PROBE_NEWTASK_U64_FLAGS
#include <linux/sched.h>
#include <trace/events/task.h>
void probe(void (*hook)(void *, struct task_struct *, u64))
{
	check_trace_callback_type_task_newtask(hook);
}
#endif

#ifdef PROBE_SWITCH_PREV_STATE
#include <trace/events/sched.h>
void probe(void (*hook)(void *, bool, struct task_struct *, struct task_struct *, unsigned int))
{
	check_trace_callback_type_sched_switch(hook);
}
#endif

#ifdef PROBE_EXIT_GROUP_DEAD
#include <trace/events/sched.h>
void probe(void (*hook)(void *, struct task_struct *, bool))
{
	check_trace_callback_type_sched_process_exit(hook);
}
#endif

#ifdef PROBE_WALK_STACKFRAME_ADDRESS
#include <linux/sched.h>
#include <asm/stacktrace.h>
void probe(bool (*visit)(void *, unsigned long))
{
	walk_stackframe(NULL, visit, NULL);
}
#endif

#ifdef PROBE_WRMSRQ
#include <linux/types.h>
#include <asm/msr.h>
void *probe = wrmsrq;
#endif

#ifdef PROBE_SIMPLE_INODE_INIT_TS
#include <linux/fs.h>
void *probe = simple_inode_init_ts;
#endif

#ifdef PROBE_INODE_SET_CTIME_CURRENT
#include <linux/fs.h>
void *probe = inode_set_ctime_current;
#endif

#ifdef PROBE_FILE_OPEN_ROOT_MNT
#include <linux/fs.h>
void *probe = file_open_root_mnt;
#endif

#ifdef PROBE_INLINE_IRQ_FORCE_AFFINITY
#include <linux/interrupt.h>
void *probe = __irq_set_affinity;
#endif

#ifdef PROBE_SYSTEM_FREEING_INITMEM
#include <linux/kernel.h>
int probe = SYSTEM_FREEING_INITMEM;
#endif

#ifdef PROBE_TRACE_FLAG_IRQS_OFF
#include <linux/trace_events.h>
int probe = TRACE_FLAG_IRQS_OFF;
#endif

#ifdef PROBE_FRAME_META_TYPE
#include <linux/ptrace.h>
int probe = FRAME_META_TYPE_PT_REGS;
#endif

#ifdef PROBE_CPUID_API_HEADER
#include <linux/sched.h>
#include <asm/cpuid/api.h>
#endif
