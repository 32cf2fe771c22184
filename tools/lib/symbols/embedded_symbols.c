// SPDX-License-Identifier: GPL-2.0
/*
 * Parses simpleperf's symbol features: "file" has fixed fields, and "file2" protocol
 * buffers.
 */
#include "tools/lib/symbols/embedded_symbols.h"

#include <stdlib.h>

enum wire_type { WIRE_VARINT = 0, WIRE_64 = 1, WIRE_BYTES = 2, WIRE_32 = 5 };
enum file_field {
	FILE_PATH = 1,
	FILE_TYPE,
	FILE_VADDR,
	FILE_SYMBOL,
	FILE_DEX,
	FILE_ELF,
	FILE_MODULE
};
enum symbol_field { SYMBOL_VADDR = 1, SYMBOL_SIZE, SYMBOL_NAME };

/* One field of a protocol buffer. */
struct field {
	uint64_t number, value;
	struct op_cursor bytes;
};

static uint64_t take_varint(struct op_cursor *data)
{
	uint64_t value = 0;
	uint8_t byte = 0x80;

	for (int shift = 0; shift < 64 && byte & 0x80; shift += 7) {
		byte = op_u8(data);
		value |= (uint64_t)(byte & 0x7f) << shift;
	}
	return value;
}

static bool next_field(struct op_cursor *message, struct field *field)
{
	uint64_t tag;

	if (!message->left)
		return false;
	tag = take_varint(message);
	*field = (struct field){ .number = tag >> 3 };
	switch (tag & 7) {
	case WIRE_VARINT:
		field->value = take_varint(message);
		break;
	case WIRE_BYTES:
		field->bytes = op_take_cursor(message, take_varint(message));
		break;
	case WIRE_64:
		field->value = op_u64(message);
		break;
	case WIRE_32:
		field->value = op_u32(message);
		break;
	default:
		message->failed = true;
	}
	return !message->failed;
}

static const char *text_of(struct op_recording *recording, struct op_cursor bytes)
{
	return op_intern_n(&recording->strings, bytes.at ? (const char *)bytes.at : "", bytes.left);
}

static void add_symbol(struct op_embedded_file *file, struct op_symbol symbol)
{
	symbol.rank = OP_RANK_RECORDED;
	symbol.size_is_limit = !symbol.size;
	symbol.size = symbol.size ?: UINT64_MAX - symbol.start;
	op_push(&file->symtab.symbols) = symbol;
}

static struct op_symbol read_symbol_message(struct op_recording *recording,
					    struct op_cursor message)
{
	struct op_symbol symbol = { .raw_name = "" };
	struct field field;

	while (next_field(&message, &field)) {
		if (field.number == SYMBOL_VADDR)
			symbol.start = field.value;
		else if (field.number == SYMBOL_SIZE)
			symbol.size = field.value;
		else if (field.number == SYMBOL_NAME)
			symbol.raw_name = text_of(recording, field.bytes);
	}
	return symbol;
}

/* Parses one entry of "file2" into @file, and returns its path. */
static const char *read_message(struct op_recording *recording, struct op_cursor *entry,
				struct op_embedded_file *file)
{
	struct field field, inner;
	const char *path = "";

	while (next_field(entry, &field)) {
		if (field.number == FILE_PATH) {
			path = text_of(recording, field.bytes);
		} else if (field.number == FILE_TYPE) {
			file->type = field.value;
		} else if (field.number == FILE_VADDR) {
			file->lowest_vaddr = field.value;
		} else if (field.number == FILE_SYMBOL) {
			add_symbol(file, read_symbol_message(recording, field.bytes));
		} else if (field.number == FILE_ELF || field.number == FILE_MODULE) {
			file->has_offset = true;
			file->offset = next_field(&field.bytes, &inner) ? inner.value : 0;
		}
	}
	return path;
}

/* Parses one entry of "file" into @file, and returns its path. */
static const char *read_fixed(struct op_recording *recording, struct op_cursor *entry,
			      struct op_embedded_file *file)
{
	const char *path = op_string(entry);

	file->type = op_u32(entry);
	file->lowest_vaddr = op_u64(entry);
	for (uint32_t count = op_u32(entry); count && !entry->failed; count--) {
		struct op_symbol symbol = { .start = op_u64(entry) };

		symbol.size = op_u32(entry);
		symbol.raw_name = op_intern(&recording->strings, op_string(entry));
		add_symbol(file, symbol);
	}
	if (file->type != OP_EMBEDDED_DEX && entry->left >= 8) {
		file->has_offset = true;
		file->offset = op_u64(entry);
	}
	return path;
}

static void free_file(void *memory)
{
	struct op_embedded_file *file = memory;

	op_symtab_free(&file->symtab);
	free(file);
}

void op_embedded_read(struct op_recording *recording, struct op_hash *files)
{
	bool messages = recording->features[OP_FEATURE_SIMPLEPERF_FILE2].at;
	struct op_cursor list = recording->features[messages ? OP_FEATURE_SIMPLEPERF_FILE2 :
							       OP_FEATURE_SIMPLEPERF_FILE];

	while (list.left) {
		struct op_cursor entry = op_take_cursor(&list, op_u32(&list));
		struct op_embedded_file *file = op_alloc(1, sizeof(*file));
		const char *path = messages ? read_message(recording, &entry, file) :
					      read_fixed(recording, &entry, file);
		uintptr_t key = (uintptr_t)op_intern(&recording->strings, path);

		/* simpleperf writes this value when it does not know the offset. */
		if (file->offset == UINT64_MAX)
			file->has_offset = false;
		if (entry.failed)
			op_notify(recording, OP_NOTICE_INPUT,
				  "some symbols stored in %s are damaged, and are not used",
				  recording->name);
		if (entry.failed || op_hash_get(files, key))
			free_file(file);
		else
			op_hash_put(files, key, file);
	}
}

void op_embedded_free(struct op_hash *files)
{
	op_hash_clear(files, free_file);
}
