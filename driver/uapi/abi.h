/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the module and the tools agree on: the limits of the settings, and the
 * parts of a pipe-mode perf.data stream that <linux/perf_event.h> leaves out.
 * Documentation/recordings.rst describes the stream.
 */
#ifndef OPROFILE_ABI_H
#define OPROFILE_ABI_H

#include <linux/perf_event.h>
#include <linux/types.h>

/* Linux 5.12 added this flag. */
#ifndef PERF_RECORD_MISC_MMAP_BUILD_ID
#define PERF_RECORD_MISC_MMAP_BUILD_ID	(1 << 14)
#endif

#define OP_VERSION		"1.0"
#define OP_FORMAT_VERSION	1
#define OP_FS_MAGIC		0x6f70726f

#define OP_MAX_SLOTS		32
#define OP_MAX_DEPTH		256
#define OP_MAX_STACK_SIZE	49152
/* Either maximum gives a ring of 256 MiB. */
#define OP_MAX_BUFFER_SIZE	16777216
#define OP_MAX_CPU_BUFFER_SIZE	5592405

/* The smallest counts that are used as given; smaller ones are raised. */
#define OP_MIN_CYCLES_PERIOD	5000
#define OP_MIN_EVENT_PERIOD	500
#define OP_MIN_TIMER_PERIOD	10000
#define OP_MAX_PERIOD		0x7fffffff
#define OP_MAX_FREQUENCY	100000

#define OP_DEFAULT_FREQUENCY		1000
#define OP_DEFAULT_BUFFER_SIZE		131072
#define OP_DEFAULT_BUFFER_WATERSHED	32768
/* Counted in flat samples of 48 bytes, even if the run's samples are larger. */
#define OP_DEFAULT_CPU_BUFFER_SIZE	8192
/* Written to buffer_size or cpu_buffer_size, this leaves the ring's size to the module. */
#define OP_AUTO_SIZE			"auto"

/* The most that N/name takes, counting the final NUL. */
#define OP_EVENT_NAME_SIZE	96

/* The keys of the file `state`; Documentation/ABI/oprofilefs gives their values. */
#define OP_STATE_SAMPLING	"sampling"
#define OP_STATE_BACKEND	"backend"
#define OP_STATE_MAPPINGS	"mappings"
#define OP_STATE_TASK_HOOKS	"task_hooks"
#define OP_STATE_MAPPING_HOOK	"mapping_hook"
#define OP_STATE_CPU_BUFFER_SIZE "cpu_buffer_size"
#define OP_STATE_BUFFER_SIZE	"buffer_size"
#define OP_STATE_SAMPLE_RING	"sample_ring"
#define OP_STATE_SIDEBAND_RING	"sideband_ring"
#define OP_STATE_REASON		"reason"
#define OP_STATE_SUBSTITUTION	"substitution"
#define OP_STATE_WARNING	"warning"
#define OP_STATE_REFUSAL	"refusal"

/* The name of every event that counts nanoseconds. */
#define OP_TIMER_EVENT_NAME	"TIMER"
/* The events of `off_cpu`. A sample's PERIOD is nanoseconds asleep, or of waiting for a CPU. */
#define OP_ASLEEP_EVENT_NAME	"OFF_CPU"
#define OP_RUNNABLE_EVENT_NAME	"OFF_CPU_RUNNABLE"

/* The kernel's map is named by this prefix and a symbol. Its pgoff is that symbol's address. */
#define OP_KERNEL_MAP_PREFIX	"[kernel.kallsyms]"

/*
 * The map of a module's init code is named "[MODULE.init]". Its pgoff places that code far
 * behind the module's other code, so that one table of offsets can hold both.
 */
#define OP_MODULE_INIT_SUFFIX	".init]"
#define OP_MODULE_INIT_OFFSET	0x20000000

/* The kernel names a BPF function by this prefix, its tag in hex and, if it has one, "_NAME". */
#define OP_BPF_PREFIX		"bpf_prog_"

/* Starts a line that the recorder adds to kallsyms: "# module NAME START SIZE BUILD_ID", in hex. */
#define OP_KALLSYMS_MODULE	"# module "

/* Files in samples/current/ beside the copies of perf-PID.map and jit-PID.dump. */
#define OP_RECORDING_FILE	"perf.data"
#define OP_KALLSYMS_FILE	"kallsyms"
#define OP_VDSO_FILE		"vdso"

#define OP_STREAM_MAGIC		0x32454c4946524550ULL	/* "PERFILE2" */

struct op_stream_header {
	__u64 magic;
	__u64 size;
};

/* Record types that the perf tool defines, and that <linux/perf_event.h> therefore lacks. */
enum op_record_type {
	OP_RECORD_ATTR			= 64,
	OP_RECORD_NOTE			= 65,	/* perf no longer uses this type, and skips it */
	OP_RECORD_BUILD_ID		= 67,
	OP_RECORD_FINISHED_ROUND	= 68,
	OP_RECORD_EVENT_UPDATE		= 78,
	OP_RECORD_FEATURE		= 80,
};

enum op_feature {
	OP_FEATURE_HOSTNAME	= 3,
	OP_FEATURE_OSRELEASE	= 4,
	OP_FEATURE_ARCH		= 6,
	OP_FEATURE_NRCPUS	= 7,
	OP_FEATURE_CPUDESC	= 8,
	OP_FEATURE_CMDLINE	= 11,
	OP_FEATURE_CLOCK_DATA	= 29,
};

#define OP_CLOCK_DATA_VERSION	1

/* A reading of the wall clock, and of the clock that stamps the records, in nanoseconds. */
struct op_clock_record {
	struct perf_event_header header;
	__u64 feature;
	__u32 version;
	__u32 clockid;
	__u64 wall;
	__u64 time;
};

/* The first attr version that has the user registers, the stack size and the clock id. */
#define OP_ATTR_SIZE		PERF_ATTR_SIZE_VER3

struct op_attr_record {
	struct perf_event_header header;
	__u8 attr[OP_ATTR_SIZE];
	__u64 id;
};

#define OP_EVENT_UPDATE_NAME	2

struct op_event_name_record {
	struct perf_event_header header;
	__u64 update;
	__u64 id;
	char name[];
};

#define OP_NOTE_MAGIC		0x454c49464f52504fULL	/* "OPROFILE" */

/* The text is "key=value". Readers skip keys that they do not know. */
struct op_note_record {
	struct perf_event_header header;
	__u64 magic;
	char text[];
};

#define OP_NOTE_FORMAT		"format"	/* OP_FORMAT_VERSION */
#define OP_NOTE_CPU_TYPE	"cpu_type"
#define OP_NOTE_BACKEND		"backend"	/* of the events that follow */
#define OP_NOTE_EVENT		"event"		/* "ID CODE UNIT_MASK", C style */
#define OP_NOTE_SUBSTITUTION	"substitution"	/* a sentence for every report */
#define OP_NOTE_WARNING		"warning"	/* a sentence for every report */
#define OP_NOTE_MAPPINGS	"mappings"	/* "partial": some went unreported; or "perf" */
#define OP_NOTE_LISTED		"listed"	/* "bpf": older programs have records too */
#define OP_NOTE_VMLINUX		"vmlinux"	/* the path given to the daemon */
#define OP_NOTE_SEPARATE	"separate"	/* of "lib,kernel,thread,cpu" */
#define OP_NOTE_AGGREGATE	"aggregate"	/* seconds; WEIGHT counts samples */

/* The warning that goes with "mappings=partial". A recorder that supplies them removes both. */
#define OP_PARTIAL_MAPPINGS_WARNING \
	"This kernel cannot report new processes and mappings to the module (that takes KPROBES, TRACEPOINTS and PERF_EVENTS). operf and oprofiled add them, but without PERF_EVENTS they miss short-lived ones."

#define OP_SAMPLE_TYPE	(PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | \
			 PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_CPU)

/*
 * The start of every sample. PERIOD, CALLCHAIN, REGS_USER and STACK_USER follow if the
 * sample_type in the event's attr has them.
 *
 * `late` is in a word that perf reserves. It is 0 for a sample whose interrupt came on time.
 * If interrupts were off at the overflow, it is the number of periods that the sample stands
 * for: usually 1, since a late sample is repeated. A PERIOD already includes those periods.
 */
struct op_sample_record {
	struct perf_event_header header;
	__u64 id;
	__u64 ip;
	__u32 pid, tid;
	__u64 time;
	__u32 cpu, late;
};

/* Bits in a sample's misc that perf leaves unused. */
#define OP_MISC_USER_THUMB		0x0100	/* the task was in Thumb state */
#define OP_MISC_USER_CHAIN_WALKED	0x0200	/* from frame pointers, and unverified */
#define OP_MISC_KERNEL_CHAIN_CUT	0x0400
#define OP_MISC_USER_CHAIN_CUT		0x0800
/* The same in an MMAP2 record: the task's root directory is not that of the run's starter. */
#define OP_MISC_OTHER_ROOT		0x0100

/* The trailer of every PERF_RECORD_* record other than a sample. Id 0 belongs to no event. */
struct op_sample_id {
	__u32 pid, tid;
	__u64 time;
	__u32 cpu, reserved;
	__u64 id;
};

#define OP_BUILD_ID_MAX		20
/*
 * Stands in for the build id of a file that was replaced before the recorder could read
 * it. No real file has this id, so reports never take symbols from the replacement.
 */
#define OP_BUILD_ID_REPLACED	"replaced in the run"
#define OP_KERNEL_PID		((__u32)-1)

struct op_mmap2_record {
	struct perf_event_header header;
	__u32 pid, tid;
	__u64 start, length, pgoff;
	union {
		struct {
			__u32 major, minor;
			__u64 inode, generation;
		} file;
		struct {	/* with PERF_RECORD_MISC_MMAP_BUILD_ID */
			__u8 size, reserved[3];
			__u8 bytes[OP_BUILD_ID_MAX];
		} build_id;
	};
	__u32 prot, flags;
	char name[];
};

/* Kernel code that appears, or with PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER disappears. */
struct op_ksymbol_record {
	struct perf_event_header header;
	__u64 start;
	__u32 length;
	__u16 type, flags;
	char name[];
};

struct op_comm_record {
	struct perf_event_header header;
	__u32 pid, tid;
	char name[];
};

/* PERF_RECORD_FORK and PERF_RECORD_EXIT. */
struct op_task_record {
	struct perf_event_header header;
	__u32 pid, ppid;
	__u32 tid, ptid;
	__u64 time;
	struct op_sample_id sample_id;
};

struct op_lost_samples_record {
	struct perf_event_header header;
	__u64 lost;
	struct op_sample_id sample_id;
};

/* In a LOST record's misc: the records never reached a ring, so a larger one would not help. */
#define OP_MISC_LOST_MISSED	0x0100

/* PERF_RECORD_LOST, which counts lost side-band records, never samples. */
struct op_lost_record {
	struct perf_event_header header;
	__u64 id;
	__u64 lost;
	struct op_sample_id sample_id;
};

/* Why and for how long a CPU is throttled. Both are 0 if the kernel's perf did the throttling. */
struct op_throttle_figures {
	__u32 pause_us;
	__u32 count_factor;	/* counts this many times as large would avoid it; 0 if polled */
};

/*
 * PERF_RECORD_THROTTLE and PERF_RECORD_UNTHROTTLE. Each applies to all events of one CPU.
 * perf's own records lack the figures. Readers find the sample id from a record's end, so
 * they skip them.
 */
struct op_throttle_record {
	struct perf_event_header header;
	__u64 time;
	__u64 id, stream_id;
	struct op_throttle_figures figures;	/* only set in a THROTTLE */
	struct op_sample_id sample_id;
};

#endif /* OPROFILE_ABI_H */
