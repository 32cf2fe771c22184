/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the GNU build id among ELF notes. Compiled into the module and into the tools. */
#ifndef OPROFILE_BUILD_ID_NOTE_H
#define OPROFILE_BUILD_ID_NOTE_H

#include <linux/types.h>

#ifdef __KERNEL__
#include <linux/string.h>
#else
#include <stdbool.h>
#include <string.h>
#endif

#define OP_BUILD_ID_NOTE_TYPE	3	/* NT_GNU_BUILD_ID */
#define OP_BUILD_ID_NOTE_OWNER	"GNU"

/* The same in 32-bit and 64-bit files. The name and the contents follow, each padded to 4 bytes. */
struct op_elf_note {
	__u32 name_size, contents_size, type;
};

static inline struct op_elf_note op_read_elf_note(const __u8 *from, bool swapped)
{
	struct op_elf_note note;

	memcpy(&note, from, sizeof(note));
	if (swapped) {
		note.name_size = __builtin_bswap32(note.name_size);
		note.contents_size = __builtin_bswap32(note.contents_size);
		note.type = __builtin_bswap32(note.type);
	}
	return note;
}

/*
 * Searches the @size bytes at @notes, which may be unaligned, truncated or corrupt.
 * @swapped says that their byte order is not this machine's. Returns a pointer to the
 * id inside @notes, or NULL. *@id_size gets its full length, which is never 0 and may
 * be more than the OP_BUILD_ID_MAX bytes that a record holds.
 */
static inline const __u8 *op_find_build_id(const void *notes, size_t size, bool swapped,
					   size_t *id_size)
{
	const __u8 *bytes = notes;
	__u64 at = 0;

	while (at + sizeof(struct op_elf_note) <= size) {
		struct op_elf_note note = op_read_elf_note(bytes + at, swapped);
		__u64 name = at + sizeof(note);
		__u64 contents = name + ((note.name_size + 3ULL) & ~3ULL);

		if (contents + note.contents_size > size)
			break;
		if (note.type == OP_BUILD_ID_NOTE_TYPE && note.contents_size &&
		    note.name_size == sizeof(OP_BUILD_ID_NOTE_OWNER) &&
		    !memcmp(bytes + name, OP_BUILD_ID_NOTE_OWNER, note.name_size)) {
			*id_size = note.contents_size;
			return bytes + contents;
		}
		at = contents + ((note.contents_size + 3ULL) & ~3ULL);
	}
	return NULL;
}

#endif /* OPROFILE_BUILD_ID_NOTE_H */
