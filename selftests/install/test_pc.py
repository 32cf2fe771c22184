# SPDX-License-Identifier: GPL-2.0
"""make check-deb: runs the pages' commands for a PC on a new Debian 12, booted as a guest."""
import csv
import re
import shutil

import pytest

from selftests.install import pages, pc
from selftests.install.system import USER, copy_of
from selftests.vm.host import call

LIST_FILES = "sudo find /boot /etc /usr /var"
# Removal may leave logs, caches, systemd's state, recordings, and DKMS's module signing key.
MAY_STAY = re.compile(r"/var/(log|tmp|cache|lib/(systemd|oprofile|dkms/mok))")
MOUNT = ("! grep oprofile /proc/modules || exit 1; sudo mount -t oprofilefs nodev /mnt; "
         "cat /mnt/cpu_type; sudo umount /mnt; sudo rmmod oprofile")
SYMBOLS = "sudo opreport -l --format=csv 2>/dev/null"
STACKS = "sudo opreport --format=folded 2>/dev/null"
SYSTEM = "sudo opreport -l --format=csv --session-dir=/var/lib/oprofile 2>/dev/null"
LIBRARY = "python3 -Bc 'import simpleperf_report as s; print(s.ReportLib())'"
DKMS = "sudo dkms status 2>/dev/null"
DISK_RESET = "sudo grep -m 1 'port=0x03f6 value=0x0e' /sys/kernel/tracing/trace"
INITRAMFS = "lsinitramfs /boot/initrd.img-*"
NO_MOUNT = "! sudo mount -t oprofilefs nodev /mnt"


def use():
    return [MOUNT, *pages.commands("pc"), SYMBOLS, STACKS, SYSTEM]


def split_after_build(name):
    """Split a page's commands after the last make.

    The first part needs the network or a fast compiler, and runs in a chroot. The rest is for the
    guest.
    """
    lines = pages.commands(name)
    end = max(index for index, line in enumerate(lines) if line.startswith("make ")) + 1
    return lines[:end], lines[end:]


def new_files(before, after):
    added = set(after[LIST_FILES].splitlines()) - set(before[LIST_FILES].splitlines())
    return sorted(path for path in added if not MAY_STAY.match(path))


@pytest.fixture(scope="module")
def with_packages(tmp_path_factory):
    """The packages are built on one system, and installed on another with only their Depends."""
    build, install = split_after_build("install-packages")
    with copy_of(pc.base()) as builder, copy_of(pc.base()) as system:
        builder.add_user()
        builder.clone(USER)
        pc.compile_in(builder, build)
        system.add_user()
        folder = shutil.copytree(builder.checkout(USER) / "build/deb",
                                 system.checkout(USER) / "build/deb")
        system.give_to(USER)
        system.call("apt-get", "update")
        system.call("apt-get", "satisfy", "--no-install-recommends", *(
            call("dpkg-deb", "--field", package, "Depends").strip()
            for package in folder.glob("*.deb") if "dbgsym" not in package.name))
        machine = pc.Pc(system, {
            "install": [LIST_FILES, *install, DKMS, *use(), LIBRARY, INITRAMFS],
            "purge": [DISK_RESET, *pages.commands("traced-boot"),
                      *pages.commands("remove-packages"), DKMS, INITRAMFS, NO_MOUNT, LIST_FILES],
        }, tmp_path_factory.mktemp("packages"))
        yield machine.boot("install"), machine.boot("purge", "trace_event=portio",
                                                    "trace_buf_size=16M")


@pytest.fixture(scope="module")
def from_source(tmp_path_factory):
    build, install = split_after_build("install-source")
    with copy_of(pc.base()) as system:
        system.add_user()
        system.clone(USER)
        pc.compile_in(system, build)
        machine = pc.Pc(system, {
            "install": [LIST_FILES, *install, *use()],
            "uninstall": [*pages.commands("remove-source"), NO_MOUNT, LIST_FILES],
        }, tmp_path_factory.mktemp("source"))
        yield machine.boot("install"), machine.boot("uninstall")


@pytest.fixture(params=["with_packages", "from_source"])
def installed(request):
    return request.getfixturevalue(request.param)[0]


def test_dkms_builds_the_module_with_packages(with_packages):
    first, _ = with_packages
    assert re.fullmatch(r"oprofilefs/\S+, 6\.1\S+, x86_64: installed\n", first[DKMS])
    assert "/oprofile.ko" in first[INITRAMFS]


def test_a_mount_loads_the_module(installed):
    assert installed[MOUNT] == "timer"


def test_perl_spends_its_time_in_its_hash_table(installed):
    rows = list(csv.DictReader(installed[SYMBOLS].splitlines()))
    assert {row["app"].rpartition("/")[2] for row in rows[:10]} == {"perl"}
    assert "Perl_hv_common" in [row["symbol"] for row in rows[:10]]
    assert re.search(r";main;perl_run;Perl_runops_standard;.*Perl_hv_common", installed[STACKS])


def test_the_whole_system_includes_find_in_the_kernel(installed):
    assert re.search(r"find,.*,ext4_\w+$", installed[SYSTEM], re.M)


def test_the_root_disk_is_traced_from_its_reset_with_packages(with_packages):
    """The disk's driver resets it only in the initramfs, so tracing must have begun by then."""
    assert "portio_write" in with_packages[1][DISK_RESET]


def test_purging_leaves_nothing_with_packages(with_packages):
    first, last = with_packages
    assert last[DKMS] == "" and "oprofile" not in last[INITRAMFS]
    assert new_files(first, last) == []


def test_uninstalling_leaves_nothing_from_source(from_source):
    """Folders that other programs share, such as man1, may stay."""
    assert not [path for path in new_files(*from_source)
                if re.search(r"/op|simpleperf", path)]
