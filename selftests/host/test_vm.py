# SPDX-License-Identifier: GPL-2.0
"""Tests selftests/vm/run, which every guest test depends on."""

import os
import random
import re
import subprocess
from dataclasses import replace

import pytest

from selftests.vm import guest_run
from selftests.vm.host import HERE
from selftests.vm.machine import Machine
from selftests.vm.targets import TARGETS


def vm(*arguments, **options):
    return subprocess.run([HERE / "run", *map(str, arguments)], capture_output=True, **options)


@pytest.mark.parametrize("target", ["armv7", "x86_64"])
def test_files_output_and_status_make_the_round_trip(tmp_path, target):
    data = random.Random(1).randbytes(10 << 20)  # more than the link's ring buffers hold
    (tmp_path / "old name é").write_bytes(data)
    (tmp_path / "doomed").mkdir()
    (tmp_path / "doomed/file").touch()
    (tmp_path / "untouched").touch(0o750)
    os.utime(tmp_path / "untouched", (1000, 1000))
    script = """mkdir new; mv "$1" new/data; rm -r doomed; ln -s new/data link
                cat link; echo complaint >&2; sleep 1000 & exit 7"""

    done = vm("--target", target, "--dir", tmp_path, "--", "sh", "-c", script, "sh", "old name é")

    assert done.returncode == 7, done.stderr
    assert done.stdout == data
    assert b"complaint\n" in done.stderr
    assert sorted(os.listdir(tmp_path)) == ["link", "new", "untouched"]
    assert (tmp_path / "new/data").read_bytes() == data
    assert os.readlink(tmp_path / "link") == "new/data"
    untouched = (tmp_path / "untouched").stat()
    assert (untouched.st_mtime, untouched.st_mode & 0o777) == (1000, 0o750)


@pytest.mark.parametrize("script, complaint", [
    ("echo c >/proc/sysrq-trigger", b"sysrq triggered crash"),
    ("dmesg -n 1; echo 512 >/proc/sys/kernel/tainted", b"tainted"),
    ("echo '<4>WARNING: CPU: 0 PID: 1 at file.c:1' >/dev/kmsg", b"file.c:1"),
], ids=["crash", "silent warning", "warning"])
def test_kernel_trouble_gives_125_and_the_console(script, complaint):
    done = vm("--target", "armv7", "--", "sh", "-c", script)
    assert (done.returncode, done.stdout) == (125, b"")
    assert complaint in done.stderr


@pytest.mark.parametrize("target, cpus, mebibytes", [("armv7", 4, 64), ("x86_64", 1, 256)])
def test_memory_sets_the_kernels_ram(target, cpus, mebibytes):
    done = vm("--target", target, "--cpus", cpus, "--memory", mebibytes, "--", "sh", "-c",
              "nproc; grep 'System RAM' /proc/iomem", text=True)
    assert done.returncode == 0, done.stderr
    ranges = re.findall(r"(\w+)-(\w+) :", done.stdout)
    ram = sum(int(last, 16) + 1 - int(first, 16) for first, last in ranges)
    assert int(done.stdout.split()[0]) == cpus
    assert mebibytes - 1 <= ram / 2**20 <= mebibytes  # a PC has a hole below 1 MiB


def test_a_guest_that_reports_a_hang_is_not_waited_for():
    done = vm("--target", "armv7", "--timeout", 100000, "--", "sh", "-c",
              "echo '<4>watchdog: BUG: stuck' >/dev/kmsg; sleep 100000", timeout=600)
    assert done.returncode == 125
    assert b"reported: watchdog: BUG: stuck" in done.stderr


def test_time_out_gives_125():
    done = vm("--target", "armv7", "--timeout", 1, "--", "sleep", 1000)
    assert done.returncode == 125
    assert b"timed out" in done.stderr


@pytest.mark.parametrize("arguments, complaint", [
    (["--target", "vax", "--", "true"], b"armv7"),
    (["--target", "armv7"], b"give a command"),
    (["--target", "armv7", "--cpus", 0, "--", "true"], b"from 1 to"),
    (["--target", "armv7", "--memory", 63, "--", "true"], b"from 64 to"),
    (["--target", "armv7", "--dir", "/no/such/folder", "--", "true"], b"not a directory"),
])
def test_bad_arguments_are_refused(arguments, complaint):
    done = vm(*arguments)
    assert done.returncode == 2
    assert complaint in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("name, cpus", [("armv7", 2), ("armv7-spi", 2), ("armv7-shared", 1)])
def test_the_kernels_perf_agrees_with_the_patched_counters(capfd, name, cpus):
    """Under --icount the CPUs take turns on one clock, so their cycles add up to the elapsed
    nanoseconds. At shift 1, an instruction takes two cycles.

    armv7-shared gets one CPU, since the kernel's driver serves only one from a shared interrupt.
    """
    script = """loop='i=0; while [ $i -lt 4000 ]; do i=$((i + 1)); done'
        last=$((1 << $(nproc) - 1))
        # perf reads kallsyms several times, and the whole would take the emulator seconds.
        head -n 50 /proc/kallsyms >/tmp/kallsyms; mount -o bind /tmp/kallsyms /proc/kallsyms
        perf stat -a -x, -o stat -e duration_time,r11,r8 -- \\
            sh -c "taskset 1 sh -c '$loop' & taskset $last sh -c '$loop'; wait"
        perf record -qBN --no-bpf-event -o perf.data -e r8 -c 500000 -- taskset $last sh -c "$loop"
        grep , stat | cut -d, -f1
        perf script -i perf.data -F period | wc -l"""
    with_kernel_driver = replace(TARGETS[name], kernel_args=())

    status = guest_run.run(Machine(with_kernel_driver, cpus, icount=1), ["sh", "-c", script],
                           with_perf=True)

    output = capfd.readouterr()
    assert status == 0, output.err
    elapsed, cycles, instructions, samples = map(int, output.out.split())
    assert cycles == pytest.approx(elapsed, rel=0.02)
    assert cycles == pytest.approx(2 * instructions, rel=0.01)
    assert samples == pytest.approx(instructions / 2 / 500000, rel=0.05)
