/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Encoders for the records that are not samples. Each writes every byte of its record, so
 * that no old memory reaches the reader, and works in any context.
 */
#ifndef OPROFILE_ENCODE_H
#define OPROFILE_ENCODE_H

#include <linux/limits.h>

#include "driver/uapi/abi.h"

/* The task, CPU and time of a record, which go into the sample id at its end. */
struct op_origin {
	u32 pid, tid, cpu;
	u64 time;
};

struct op_mapping {
	u64 start, length, pgoff, inode, generation;
	u32 major, minor, prot, flags;
	const char *name;
	unsigned int name_length;	/* saves measuring the name; 0 if not known */
	const u8 *build_id;	/* if given, it is stored in place of the device and inode */
	u8 build_id_size;
	bool other_root;
};

struct op_kernel_symbol {
	u64 start;
	u32 length;
	u16 type;		/* PERF_RECORD_KSYMBOL_TYPE_* */
	bool removed;
	const char *name;
};

#define OP_MAX_SIDEBAND_RECORD \
	(sizeof(struct op_mmap2_record) + PATH_MAX + sizeof(struct op_sample_id))

size_t op_mmap2_size(const struct op_mapping *mapping);
void op_encode_mmap2(void *to, const struct op_origin *origin,
		     const struct op_mapping *mapping);

size_t op_ksymbol_size(const struct op_kernel_symbol *symbol);
void op_encode_ksymbol(void *to, const struct op_origin *origin,
		       const struct op_kernel_symbol *symbol);

size_t op_comm_size(const char *name);
void op_encode_comm(void *to, const struct op_origin *origin, const char *name, bool exec);

void op_encode_task(struct op_task_record *record, u32 type,
		    const struct op_origin *origin, u32 ppid, u32 ptid);
void op_encode_lost_samples(struct op_lost_samples_record *record,
			    const struct op_origin *origin, u64 id, u64 lost);
void op_encode_lost(struct op_lost_record *record, const struct op_origin *origin, u16 misc,
		    u64 lost);
void op_encode_throttle(struct op_throttle_record *record, u32 type,
			const struct op_origin *origin, u64 id);

size_t op_note_size(const char *key, const char *value);
void op_encode_note(void *to, const char *key, const char *value);

#endif /* OPROFILE_ENCODE_H */
