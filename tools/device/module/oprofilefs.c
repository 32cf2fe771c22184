// SPDX-License-Identifier: GPL-2.0
/* Mounts, reads and writes the module's file system. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <linux/capability.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "driver/uapi/abi.h"
#include "tools/device/module/oprofilefs.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"

static int fail_unprivileged(void)
{
	return fail("profiling needs CAP_SYS_ADMIN; run this as root, outside any container");
}

int require_privilege(void)
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct data[_LINUX_CAPABILITY_U32S_3] = { };

	if (syscall(SYS_capget, &header, data) || !(data[0].effective & 1U << CAP_SYS_ADMIN))
		return fail_unprivileged();
	return 0;
}

bool fs_is_mounted(void)
{
	struct statfs status;

	return !statfs(FS_ROOT, &status) && status.f_type == OP_FS_MAGIC;
}

/* Up to Linux 5.11, the kernel has a driver of its own with the same names, but no `status`. */
static int check_driver(void)
{
	if (fs_has("status"))
		return 0;
	return fail(FS_ROOT " belongs to the kernel's old OProfile driver; run \"umount " FS_ROOT "; rmmod oprofile\", and delete that oprofile.ko from /lib/modules. If it is built in, build the kernel without CONFIG_OPROFILE");
}

int fs_mount(void)
{
	bool created;
	int error;

	if (fs_is_mounted())
		return check_driver();
	if (require_privilege())
		return -1;
	created = !mkdir(FS_ROOT, 0755);
	if (!created && errno != EEXIST)
		return fail("cannot create " FS_ROOT ": %s", strerror(errno));
	if (!mount("nodev", FS_ROOT, "oprofilefs", 0, NULL))
		return check_driver();
	error = errno;
	if (created)
		rmdir(FS_ROOT);
	if (error == ENODEV)
		return fail("the oprofile module is not loaded and the kernel cannot find it; install it with \"make install\", or run \"insmod oprofile.ko\"");
	if (error == EPERM)
		return fail_unprivileged();
	return fail("cannot mount oprofilefs on " FS_ROOT ": %s", strerror(error));
}

int fs_mount_unused(void)
{
	if (require_privilege() || fs_mount())
		return -1;
	if (fs_is_sampling())
		return fail("another profiler is already sampling; end it first, with \"opcontrol --shutdown\" if it is oprofiled");
	return 0;
}

/* Remove the mount point too: Android's opcontrol fails if the directory already exists. */
int fs_unmount(void)
{
	if (fs_is_mounted() && umount(FS_ROOT))
		return fail("cannot unmount " FS_ROOT ": %s; end the programs that use it",
			    strerror(errno));
	rmdir(FS_ROOT);
	return 0;
}

int fs_unload(void)
{
	/* No initstate means that the module is not loaded or is built in: nothing to unload. */
	if (!name_exists(AT_FDCWD, "/sys/module/oprofile/initstate") ||
	    !syscall(SYS_delete_module, "oprofile", O_NONBLOCK))
		return 0;
	if (errno == EWOULDBLOCK)
		return fail("the oprofile module is still in use; unmount every oprofilefs and turn its trace events off");
	return fail("cannot unload the oprofile module: %s", strerror(errno));
}

int fs_cpu_type(char cpu_type[FS_WORD_MAX])
{
	bool was_mounted = fs_is_mounted();

	if (fs_mount())
		return -1;
	fs_read("cpu_type", cpu_type, FS_WORD_MAX);
	return was_mounted ? 0 : fs_unmount();
}

static const char *path_of(const char *name)
{
	static char path[PATH_MAX];

	snprintf(path, sizeof(path), FS_ROOT "/%s", name);
	return path;
}

static const char *slot_file(unsigned int slot, const char *name)
{
	static char file[FS_WORD_MAX];

	snprintf(file, sizeof(file), "%u/%s", slot, name);
	return file;
}

char *fs_read(const char *name, char *text, size_t size)
{
	read_file(AT_FDCWD, path_of(name), text, size);
	return trim(text);
}

uint64_t fs_number(const char *name)
{
	char text[FS_WORD_MAX];
	uint64_t value = 0;

	parse_number(fs_read(name, text, sizeof(text)), 10, UINT64_MAX, &value);
	return value;
}

uint64_t fs_slot_number(unsigned int slot, const char *name)
{
	return fs_number(slot_file(slot, name));
}

void fs_slot_name(unsigned int slot, char *name, size_t size)
{
	char text[2 * FS_WORD_MAX];

	copy_text(name, size, fs_read(slot_file(slot, "name"), text, sizeof(text)));
}

bool fs_has(const char *name)
{
	return name_exists(AT_FDCWD, path_of(name));
}

unsigned int fs_slot_count(void)
{
	unsigned int count = 0;

	while (count < OP_MAX_SLOTS && fs_has(slot_file(count, "enabled")))
		count++;
	return count;
}

unsigned int fs_cpu_count(void)
{
	char name[FS_WORD_MAX];

	for (unsigned int count = 0;; count++) {
		snprintf(name, sizeof(name), "stats/cpu%u", count);
		if (!fs_has(name))
			return count;
	}
}

static uint64_t cpu_stat(const char *cpu, const char *name)
{
	char file[NAME_MAX + FS_WORD_MAX];

	snprintf(file, sizeof(file), "stats/%s/%s", cpu, name);
	return fs_number(file);
}

void fs_read_stats(struct fs_stats *stats)
{
	DIR *list = list_dir(AT_FDCWD, path_of("stats"));
	const struct dirent *entry;

	*stats = (struct fs_stats){
		.sideband_lost = fs_number("stats/event_lost_overflow"),
		.sideband_missed = fs_number("stats/event_lost_missed"),
	};
	if (!list)
		return;
	while ((entry = readdir(list))) {
		if (!after_prefix(entry->d_name, "cpu"))
			continue;
		stats->received += cpu_stat(entry->d_name, "sample_received");
		stats->lost += cpu_stat(entry->d_name, "sample_lost_overflow");
		stats->filtered += cpu_stat(entry->d_name, "sample_filtered");
		stats->throttled += cpu_stat(entry->d_name, "sample_throttled");
		stats->chains_cut += cpu_stat(entry->d_name, "backtrace_aborted");
	}
	closedir(list);
}

int fs_read_totals(unsigned int slot, int (*take)(unsigned int slot, unsigned int cpu, uint64_t total))
{
	const char *path = path_of(slot_file(slot, "cpu_totals"));
	FILE *lines = fopen(path, "re");
	char line[FS_WORD_MAX], *total;
	int result = 0;

	while (lines && !result && fgets(line, sizeof(line), lines)) {
		unsigned int cpu = strtoul(line, &total, 10);

		result = take(slot, cpu, strtoull(total, NULL, 10));
	}
	if (!lines || ferror(lines))
		result = fail("cannot read %s: %s", path, strerror(errno));
	if (lines)
		fclose(lines);
	return result;
}

void fs_selected_backend(char backend[FS_WORD_MAX])
{
	char choices[FS_WORD_MAX];
	char *rest = fs_read("backend", choices, sizeof(choices));

	next_field(&rest, "[");
	copy_text(backend, FS_WORD_MAX, rest ? next_field(&rest, "]") : "auto");
}

void fs_read_state(struct fs_state *state)
{
	char *rest, *value;

	*state = (struct fs_state){ };
	rest = fs_read("state", state->text, sizeof(state->text));
	while ((value = next_field(&rest, "\n"))) {
		const char *key = next_field(&value, "=");

		if (!value)
			continue;
		if (!strcmp(key, OP_STATE_MAPPINGS)) {
			state->maps_are_partial = !strcmp(value, "partial");
		} else if (!strcmp(key, OP_STATE_TASK_HOOKS)) {
			state->lacks_task_hooks = *value == '0';
		} else if (!strcmp(key, OP_STATE_MAPPING_HOOK)) {
			state->lacks_mapping_hook = *value == '0';
		} else if (!strcmp(key, OP_STATE_BUFFER_SIZE)) {
			state->buffer_size = strtoull(value, NULL, 10);
		} else if (!strcmp(key, OP_STATE_CPU_BUFFER_SIZE)) {
			state->cpu_buffer_size = strtoull(value, NULL, 10);
		} else if (!strcmp(key, OP_STATE_REFUSAL)) {
			state->refusal = value;
		} else if (state->sentence_count < FS_SENTENCES_MAX &&
			   (!strcmp(key, OP_STATE_REASON) || !strcmp(key, OP_STATE_SUBSTITUTION) ||
			    !strcmp(key, OP_STATE_WARNING))) {
			state->is_reason[state->sentence_count] = !strcmp(key, OP_STATE_REASON);
			state->sentences[state->sentence_count++] = value;
		}
	}
}

bool fs_is_sampling(void)
{
	return fs_number("enable");
}

/* Returns 0 or an errno. */
static int write_value(const char *name, const char *text)
{
	return write_kernel_file(path_of(name), text) ? errno : 0;
}

int fs_write(const char *name, const char *text)
{
	int error = write_value(name, text);

	if (!error)
		return 0;
	if (error == EPERM || error == EACCES)
		return fail_unprivileged();
	if (error == EBUSY)
		return fail("settings cannot change while sampling runs; stop it with \"opcontrol --stop\"");
	return fail("the module refuses %s for " FS_ROOT "/%s: %s", text, name, strerror(error));
}

int fs_write_number(const char *name, uint64_t value)
{
	char text[FS_WORD_MAX];

	snprintf(text, sizeof(text), "%" PRIu64, value);
	return fs_write(name, text);
}

int fs_write_slot(unsigned int slot, const char *name, uint64_t value)
{
	return fs_write_number(slot_file(slot, name), value);
}

int fs_write_slot_name(unsigned int slot, const char *name)
{
	return fs_write(slot_file(slot, "name"), *name ? name : "\n");
}

int fs_start(void)
{
	int error = write_value("enable", "1");
	struct fs_state state;

	if (!error)
		return 0;
	fs_read_state(&state);
	if (state.refusal)
		return fail("the module refused to start: %s.", state.refusal);
	return fail("the module refused to start: %s", strerror(error));
}

int fs_stop(void)
{
	return fs_write("enable", "0");
}

bool fs_try_restart(void)
{
	return !write_value("restart", "1");
}

int fs_try_open_unwind_rules(void)
{
	return open(FS_ROOT "/unwind_rules", O_WRONLY | O_CLOEXEC);
}

bool fs_kernel_function(uint64_t address, char text[FS_SYMBOL_MAX], uint64_t *start, uint64_t *size)
{
	static int fd = -1;
	char *rest = text;
	ssize_t got;

	if (fd < 0)
		fd = open(FS_ROOT "/symbol", O_RDWR | O_CLOEXEC);
	got = write(fd, text, snprintf(text, FS_SYMBOL_MAX, "%" PRIx64, address));
	if (got > 0)
		got = pread(fd, text, FS_SYMBOL_MAX - 1, 0);
	text[got > 0 ? got : 0] = '\0';
	strsep(&rest, "+");
	if (!rest)
		return false;
	*start = address - strtoull(rest, &rest, 16);
	*size = *rest == '/' ? strtoull(rest + 1, NULL, 16) : 0;
	return address - *start < *size;
}

int fs_try_open_buffer(void)
{
	return open(FS_ROOT "/buffer", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

int fs_open_buffer(void)
{
	int fd = fs_try_open_buffer();

	if (fd >= 0)
		return fd;
	if (errno == EBUSY)
		return fail("another recorder is already reading " FS_ROOT "/buffer; end it first, with \"opcontrol --shutdown\" if it is oprofiled");
	if (errno == EPERM || errno == EACCES)
		return fail_unprivileged();
	return fail("cannot open " FS_ROOT "/buffer: %s", strerror(errno));
}

void fs_discard_unread(int buffer)
{
	char block[4096];

	while (read(buffer, block, sizeof(block)) > 0)
		continue;
}
