// SPDX-License-Identifier: GPL-2.0
/*
 * Runs code that the kernel compiles, and prints its pid.
 *   bpf_loops NAME [COMMAND...]   loads a program and runs it; with a command, leaves that to it
 *   bpf_loops held                runs the program that it has inherited
 *   bpf_loops seccomp             runs a long seccomp filter, which has no name anywhere
 */
#include <linux/bpf.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "selftests/workloads/workload.h"

#define PROGRAM_FD	20
#define FILTER_LENGTH	4000

static void load(const char *name)
{
	/* The main function calls a second one, and each has a loop. */
	static const struct bpf_insn code[] = {
		{ BPF_JMP | BPF_CALL, .src_reg = BPF_PSEUDO_CALL, .imm = 4 },
		{ BPF_ALU64 | BPF_MOV | BPF_K, .imm = 1000 },
		{ BPF_ALU64 | BPF_SUB | BPF_K, .imm = 1 },
		{ BPF_JMP | BPF_JNE | BPF_K, .off = -2 },
		{ BPF_JMP | BPF_EXIT },
		{ BPF_ALU64 | BPF_MOV | BPF_K, .imm = 999 },
		{ BPF_ALU64 | BPF_SUB | BPF_K, .imm = 1 },
		{ BPF_JMP | BPF_JNE | BPF_K, .off = -2 },
		{ BPF_JMP | BPF_EXIT },
	};
	static union bpf_attr attr;

	attr.prog_type = BPF_PROG_TYPE_SOCKET_FILTER;
	attr.insns = (unsigned long)code;
	attr.insn_cnt = sizeof(code) / sizeof(code[0]);
	attr.license = (unsigned long)"GPL";
	snprintf(attr.prog_name, sizeof(attr.prog_name), "%s", name);
	if (dup2((int)syscall(SYS_bpf, BPF_PROG_LOAD, &attr, sizeof(attr)), PROGRAM_FD) < 0)
		err(1, "BPF_PROG_LOAD");
}

static void run(void)
{
	static union bpf_attr attr;
	static char packet[64];

	attr.test.prog_fd = PROGRAM_FD;
	attr.test.repeat = 10000;
	attr.test.data_in = (unsigned long)packet;
	attr.test.data_size_in = sizeof(packet);
	if (syscall(SYS_bpf, BPF_PROG_TEST_RUN, &attr, sizeof(attr)))
		err(1, "BPF_PROG_TEST_RUN");
}

static void run_filter(void)
{
	static struct sock_filter code[FILTER_LENGTH];
	struct sock_fprog filter = { FILTER_LENGTH, code };

	/* Reading an argument keeps the kernel from caching the filter's verdict. */
	for (int i = 0; i < FILTER_LENGTH - 1; i++)
		code[i] = (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 16);
	code[FILTER_LENGTH - 1] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
	if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
		err(1, "cannot install the filter");
	for (int i = 0; i < 10000; i++)
		getppid();
}

int main(int argc, char **argv)
{
	if (argc < 2)
		errx(2, "usage: bpf_loops NAME [COMMAND...] | held | seccomp");
	if (!strcmp(argv[1], "seccomp")) {
		run_filter();
	} else {
		if (strcmp(argv[1], "held") != 0)
			load(argv[1]);
		if (argc > 2 && execvp(argv[2], argv + 2))
			err(1, "cannot run %s", argv[2]);
		run();
	}
	printf("%s %d\n", argv[1], getpid());
	return 0;
}
