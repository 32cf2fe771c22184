// SPDX-License-Identifier: GPL-2.0
/* Only CAP_SYS_ADMIN, in the first namespaces, starts sampling or reads samples. */
#include <linux/capability.h>
#include <sched.h>
#include <sys/syscall.h>

#include "kselftest_harness.h"
#include "selftests/guest/fs.h"

#define NOBODY 65534

static void set_sys_admin(bool wanted)
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3];

	if (syscall(SYS_capget, &header, sets))
		err(1, "capget");
	sets[0].effective &= ~CAP_TO_MASK(CAP_SYS_ADMIN);
	if (wanted)
		sets[0].effective |= CAP_TO_MASK(CAP_SYS_ADMIN);
	if (syscall(SYS_capset, &header, sets))
		err(1, "capset");
}

static int open_error(const char *file)
{
	return open(file, O_RDONLY) < 0 ? errno : 0;
}

FIXTURE(privilege) {};

FIXTURE_SETUP(privilege)
{
	mount_fresh();
}

FIXTURE_TEARDOWN(privilege)
{
	EXPECT_EQ(0, seteuid(0));
	set_sys_admin(true);
	leave_fs();
}

TEST_F(privilege, an_ordinary_user_only_looks)
{
	static const char * const controls[] = {
		"enable", "dump", "restart", "backend", "0/enabled", "0/count", "buffer_size",
	};

	ASSERT_EQ(0, seteuid(NOBODY));
	for (size_t i = 0; i < ARRAY_SIZE(controls); i++) {
		EXPECT_EQ(EACCES, put(controls[i], "1"))
			TH_LOG("in %s", controls[i]);
	}
	EXPECT_NE(0, open_error("buffer"));
	EXPECT_EQ(0, open_error("cpu_type"));
	EXPECT_STREQ("0\n", get("enable"));
}

TEST_F(privilege, root_needs_cap_sys_admin)
{
	set_sys_admin(false);
	EXPECT_EQ(EPERM, put("enable", "1"));
	EXPECT_EQ(EPERM, open_error("buffer"));
	EXPECT_STREQ("0\n", get("enable"));

	set_sys_admin(true);
	EXPECT_EQ(0, open_error("buffer"));
	EXPECT_EQ(0, put("enable", "1"));
}

/* Runs @attempts in new namespaces, as their root. Returns how many were not refused. */
static int in_namespaces(int namespaces, int (*attempts)(void))
{
	int status = -1;

	if (!fork()) {
		if (unshare(namespaces))
			err(100, "unshare");
		if (namespaces & CLONE_NEWUSER && put("/proc/self/uid_map", "0 0 1"))
			errx(100, "cannot map root");
		/* Only children are in a new pid namespace. */
		if (!fork())
			_exit(attempts());
		wait(&status);
		_exit(WIFEXITED(status) ? WEXITSTATUS(status) : 100);
	}
	wait(&status);
	return status;
}

static int use_the_files(void)
{
	return (put("0/event", "1") != EPERM) + (put("enable", "1") != EPERM) +
	       (put("dump", "1") != EPERM) + (open_error("buffer") != EPERM);
}

static int mount_again(void)
{
	return !mount("nodev", "/mnt", "oprofilefs", 0, NULL) || errno != EPERM;
}

TEST_F(privilege, root_of_a_user_namespace_is_refused)
{
	EXPECT_EQ(0, in_namespaces(CLONE_NEWUSER, use_the_files));
	EXPECT_EQ(0, in_namespaces(CLONE_NEWUSER | CLONE_NEWNS, mount_again));
	EXPECT_STREQ("0\n", get("enable"));
}

TEST_F(privilege, root_of_a_pid_namespace_is_refused)
{
	EXPECT_EQ(0, in_namespaces(CLONE_NEWPID, use_the_files));
	EXPECT_STREQ("0\n", get("enable"));
}

/* Guards against a user who opens a file and redirects a setuid program's output into it. */
TEST_F(privilege, the_opener_and_the_writer_both_need_it)
{
	int strong = open("enable", O_WRONLY), weak;

	set_sys_admin(false);
	weak = open("enable", O_WRONLY);
	ASSERT_GE(weak, 0);
	EXPECT_EQ(-1, write(strong, "1", 1));
	set_sys_admin(true);
	EXPECT_EQ(-1, write(weak, "1", 1));
	EXPECT_EQ(1, write(strong, "1", 1));
}

/* The pattern matches kernel addresses: 8 or 16 hex digits, of which the first is 8 to f. */
TEST_F(privilege, no_public_file_has_a_kernel_address)
{
	sample_cycles("100000");
	ASSERT_EQ(0, put("enable", "1"));
	EXPECT_EQ(0, system("find . -type f -perm -004 | xargs cat >/tmp/public &&"
			    "grep -q 'Sampling is on' /tmp/public &&"
			    "! grep -Ew '(0x)?(ffff[0-9a-f]{12}|[89a-f][0-9a-f]{7})' /tmp/public"));
}

TEST_HARNESS_MAIN
