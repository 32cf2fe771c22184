// SPDX-License-Identifier: GPL-2.0
/* Streams a zstd file into a memfd. */
#include "tools/lib/elf/zstd_file.h"

#include <endian.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

#include "tools/lib/base/util.h"

#define BLOCK_SIZE	16384

static bool decompress(ZSTD_DCtx *context, int from, int to)
{
	char packed[BLOCK_SIZE], unpacked[BLOCK_SIZE];
	ZSTD_inBuffer in = { packed };
	uint64_t total = 0;

	while (total <= (uint64_t)OP_MAX_ZSTD_FILE_MIB << 20) {
		ZSTD_outBuffer out = { unpacked, sizeof(unpacked) };
		size_t missing;

		if (in.pos == in.size) {
			ssize_t size = read(from, packed, sizeof(packed));

			in = (ZSTD_inBuffer){ packed, size > 0 ? size : 0 };
		}
		missing = ZSTD_decompressStream(context, &out, &in);
		if (ZSTD_isError(missing) || write(to, unpacked, out.pos) != (ssize_t)out.pos)
			return false;
		if (!missing || (!in.size && !out.pos))
			return !missing;
		total += out.pos;
	}
	return false;
}

int op_unpack_zstd_file(int fd)
{
	ZSTD_DCtx *context;
	uint32_t magic;
	int unpacked;

	if (pread(fd, &magic, sizeof(magic), 0) != sizeof(magic) ||
	    le32toh(magic) != ZSTD_MAGICNUMBER)
		return fd;
	context = ZSTD_createDCtx();
	unpacked = memfd_create("unpacked", MFD_CLOEXEC);
	if (unpacked >= 0 && (!context || !decompress(context, fd, unpacked))) {
		close(unpacked);
		unpacked = -1;
	}
	ZSTD_freeDCtx(context);
	close(fd);
	return unpacked;
}
