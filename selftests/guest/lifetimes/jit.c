// SPDX-License-Identifier: GPL-2.0
/*
 * A JIT compiler in a container: it has pid 1, and a /tmp that vanishes when it exits.
 * "jit map NAME" runs one function and lists it in a JIT map. "jit dump NAME..." runs several
 * at one address, the Nth for N times as long as the first, and lists them in a jitdump file.
 */
#include <fcntl.h>
#include <sched.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/wait.h>

#include "selftests/workloads/workload.h"

#ifdef __arm__
/* 1: subs r0, r0, #1; bne 1b; bx lr */
static const uint32_t loop[] = { 0xe2500001, 0x1afffffd, 0xe12fff1e };
#elif defined(__aarch64__)
/* 1: subs x0, x0, #1; b.ne 1b; ret */
static const uint32_t loop[] = { 0xf1000400, 0x54ffffe1, 0xd65f03c0 };
#else
/* 1: dec %rdi; jnz 1b; ret */
static const uint8_t loop[] = { 0x48, 0xff, 0xcf, 0x75, 0xfb, 0xc3 };
#endif

static void put(int fd, const void *data, size_t size)
{
	if (write(fd, data, size) != (ssize_t)size)
		err(1, "cannot write");
}

static int open_dump(void)
{
	uint32_t header[10] = { 0x4a695444, 1, sizeof(header), 0, 0, getpid() };
	int fd = open("/tmp/jit-1.dump", O_RDWR | O_CREAT, 0600);

	put(fd, header, sizeof(header));
	if (mmap(NULL, 4096, PROT_READ | PROT_EXEC, MAP_PRIVATE, fd, 0) == MAP_FAILED)
		err(1, "cannot map the jitdump file");
	return fd;
}

static void dump_load(int fd, const void *code, const char *name, uint64_t index)
{
	struct {
		uint32_t type, size;
		uint64_t time;
		uint32_t pid, tid;
		uint64_t vma, start, length, index;
	} load = {
		0, sizeof(load) + strlen(name) + 1 + sizeof(loop), now_ns(), getpid(), getpid(),
		(uintptr_t)code, (uintptr_t)code, sizeof(loop), index,
	};

	put(fd, &load, sizeof(load));
	put(fd, name, strlen(name) + 1);
	put(fd, loop, sizeof(loop));
}

static void compile_and_run(int dumps, char **names)
{
	int fd = dumps ? open_dump() : open("/tmp/perf-1.map", O_WRONLY | O_CREAT, 0600);
	char *code = mmap(NULL, 4096, PROT_READ | PROT_WRITE | PROT_EXEC,
			  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (fd < 0 || code == MAP_FAILED)
		err(1, "cannot start");
	memcpy(code, loop, sizeof(loop));
	__builtin___clear_cache(code, code + sizeof(loop));
	for (int i = 0; names[i]; i++) {
		if (dumps)
			dump_load(fd, code, names[i], i);
		else
			dprintf(fd, "%lx %zx %s\n", (unsigned long)code, sizeof(loop), names[i]);
		((void (*)(unsigned long))code)((i + 1) * 10 * MILLION);
	}
}

int main(int argc, char **argv)
{
	int status;
	pid_t child;

	if (argc < 3)
		errx(2, "usage: jit map NAME | jit dump NAME...");
	if (unshare(CLONE_NEWNS | CLONE_NEWPID) || mount("none", "/tmp", "tmpfs", 0, NULL))
		err(1, "cannot make a container");
	child = fork();
	if (child)
		return child < 0 || wait(&status) < 0 || status;
	compile_and_run(!strcmp(argv[1], "dump"), argv + 2);
	return 0;
}
