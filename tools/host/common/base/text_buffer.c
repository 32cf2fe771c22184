// SPDX-License-Identifier: GPL-2.0
/* Text buffers, on top of open_memstream(). */
#include "tools/host/common/base/text_buffer.h"

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/text.h"

FILE *op_begin_text(struct op_text_buffer *buffer)
{
	buffer->stream = open_memstream(&buffer->text, &buffer->size);
	if (!buffer->stream)
		op_die("out of memory");
	return buffer->stream;
}

char *op_end_text(struct op_text_buffer *buffer)
{
	if (fclose(buffer->stream))
		op_die("out of memory");
	return buffer->text;
}

char *op_printable(const char *text)
{
	struct op_text_buffer buffer;

	op_put_text(op_begin_text(&buffer), text);
	return op_end_text(&buffer);
}
