// SPDX-License-Identifier: GPL-2.0
/*
 * objdump -d --insn-width=16 FILE... | compare_decoder 32|64
 *
 * Gives the module's decoder each instruction that objdump knows. Both must find
 * the same length, and the same port access or none.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arch/x86/portio/decode.h"

#define MAX_SHOWN	20
#define FWAIT		0x9b

static const char *const prefixes[] = {
	"cs", "ds", "es", "fs", "gs", "ss", "data16", "addr16", "addr32", "lock", "rep", "repz",
	"repnz", NULL
};

static int hex_digit(char digit)
{
	return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static bool is_prefix(const char *word)
{
	size_t length = strcspn(word, "\n ");

	for (const char *const *prefix = prefixes; *prefix; prefix++)
		if (**prefix == *word && strlen(*prefix) == length && !memcmp(word, *prefix, length))
			return true;
	return !strncmp(word, "rex", 3);
}

static const char *skip_prefixes(const char *text)
{
	while (is_prefix(text)) {
		text += strcspn(text, "\n ");
		text += strspn(text, "\n ");
	}
	return text;
}

static bool same_access(const struct op_insn *insn, const char *text)
{
	static const char *const registers[] = { "%al", "%ax", "%eax" };
	const char *rest = !strncmp(text, "in", 2) ? text + 2 :
			   !strncmp(text, "out", 3) ? text + 3 : "-";
	bool string = rest[0] == 's' && strchr("bwl", rest[1]) && rest[2] == ' ';
	const char *port = strchr(text, '$');

	if (insn->kind != OP_INSN_PORT && insn->kind != OP_INSN_ODD_PORT)
		return !string && rest[0] != ' ';
	if (insn->string != string || insn->write != (text[0] == 'o') || insn->immediate != !!port)
		return false;
	if (string)
		return rest[1] == "bwl"[insn->width / 2];
	return rest[0] == ' ' && strstr(text, registers[insn->width / 2]) &&
	       (!port || strtoul(port + 1, NULL, 16) == insn->port);
}

int main(int argc, char **argv)
{
	unsigned long instructions = 0, accesses = 0, wrong = 0;
	bool long_mode = argc > 1 && !strcmp(argv[1], "64");
	char line[1024];

	while (fgets(line, sizeof(line), stdin)) {
		const char *hex = strstr(line, ":\t"), *text = hex ? strchr(hex + 2, '\t') : NULL;
		unsigned char bytes[32] = {}, *code = bytes;
		struct op_insn insn;
		size_t length = 0;

		if (!text)
			continue;
		text = skip_prefixes(text + 1);
		if (!*text || *text == '.' || strstr(text, "bad"))
			continue;
		for (hex += 2; *hex > ' ' && length < sizeof(bytes); hex += 3)
			bytes[length++] = hex_digit(hex[0]) << 4 | hex_digit(hex[1]);
		/*
		 * objdump joins FWAIT to the x87 instruction after it, while our decoder sees two.
		 */
		if (*text == 'f' && memchr(bytes, FWAIT, length - 1)) {
			op_decode(&insn, code, length, long_mode);
			if (insn.length < length && code[insn.length - 1] == FWAIT) {
				code += insn.length;
				length -= insn.length;
			}
		}

		op_decode(&insn, code, length, long_mode);
		instructions++;
		accesses += insn.kind == OP_INSN_PORT;
		if ((insn.kind >= OP_INSN_INVALID || insn.length != length ||
		     !same_access(&insn, text)) && wrong++ < MAX_SHOWN)
			printf("kind %u, length %u for %s", insn.kind, insn.length, line);
	}
	printf("%lu instructions, %lu port accesses, %lu disagreements\n", instructions, accesses,
	       wrong);
	return wrong || !instructions;
}
