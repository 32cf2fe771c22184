/* SPDX-License-Identifier: GPL-2.0 */
/* Mounts, reads and writes the module's file system. Unless noted, failures print the cause. */
#ifndef OPROFILE_DEVICE_OPROFILEFS_H
#define OPROFILE_DEVICE_OPROFILEFS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FS_ROOT		"/dev/oprofile"
#define FS_SYMBOL_MAX	640
#define FS_WORD_MAX	64
#define FS_STATUS_MAX	4096
#define FS_SENTENCES_MAX 64

/* Each is the sum over all CPUs. */
struct fs_stats {
	uint64_t received, lost, filtered, throttled, chains_cut, sideband_lost, sideband_missed;
};

/* The file "state". The pointers lead into @text. */
struct fs_state {
	uint64_t buffer_size, cpu_buffer_size;	/* 0 if the module chooses */
	bool maps_are_partial;		/* the last run could not report new mappings */
	bool lacks_task_hooks, lacks_mapping_hook;	/* no run on this kernel can */
	const char *refusal;		/* why the last start was refused, or NULL */
	const char *sentences[FS_SENTENCES_MAX];	/* reasons, substitutions and warnings */
	bool is_reason[FS_SENTENCES_MAX];
	unsigned int sentence_count;
	char text[FS_STATUS_MAX];
};

int require_privilege(void);
bool fs_is_mounted(void);
int fs_mount(void);
/* For a command that runs by itself: also checks its privilege, and that nothing samples. */
int fs_mount_unused(void);
int fs_unmount(void);
int fs_unload(void);
/* If the file system is not mounted, mounts it just for this call. */
int fs_cpu_type(char cpu_type[FS_WORD_MAX]);

/* These print no errors: a file that cannot be read gives "" or 0. Text is trimmed. */
char *fs_read(const char *name, char *text, size_t size);
uint64_t fs_number(const char *name);
uint64_t fs_slot_number(unsigned int slot, const char *name);
void fs_slot_name(unsigned int slot, char *name, size_t size);
bool fs_has(const char *name);
unsigned int fs_slot_count(void);
/* Counts the possible CPUs, offline ones included. */
unsigned int fs_cpu_count(void);
void fs_read_stats(struct fs_stats *stats);
void fs_read_state(struct fs_state *state);
void fs_selected_backend(char backend[FS_WORD_MAX]);
bool fs_is_sampling(void);

/* Passes each CPU's total in the slot to @take, until that fails. */
int fs_read_totals(unsigned int slot, int (*take)(unsigned int slot, unsigned int cpu, uint64_t total));
/* Asks the kernel for the function that holds @address, and leaves its name in @text. */
bool fs_kernel_function(uint64_t address, char text[FS_SYMBOL_MAX], uint64_t *start, uint64_t *size);
/* Asks for a new stream. Returns false, and says nothing, if the module refuses. */
bool fs_try_restart(void);
int fs_write(const char *name, const char *text);
int fs_write_number(const char *name, uint64_t value);
int fs_write_slot(unsigned int slot, const char *name, uint64_t value);
/* "" removes the name. Write it after the slot's other files, since it labels their values. */
int fs_write_slot_name(unsigned int slot, const char *name);
int fs_start(void);
int fs_stop(void);
/* Returns a non-blocking descriptor. */
int fs_open_buffer(void);
/* The same, but a failure prints nothing. */
int fs_try_open_buffer(void);
int fs_try_open_unwind_rules(void);
void fs_discard_unread(int buffer);

#endif /* OPROFILE_DEVICE_OPROFILEFS_H */
