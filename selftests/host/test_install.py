# SPDX-License-Identifier: GPL-2.0
"""Tests make install, uninstall and dist. Everything is installed under a DESTDIR."""
import shutil
import subprocess
import tarfile

import pytest

from selftests.host.helpers import prebuilt
from selftests.host.helpers.installed import (COMMANDS, DEVICE_COMMANDS, check_commands,
                                              check_reports, files, unpacked_source)
from selftests.support.paths import ROOT
from selftests.vm import kernel, product
from selftests.vm.host import call
from selftests.vm.targets import TARGETS


def listing(archive):
    with tarfile.open(archive) as members:
        return members.getnames()


@pytest.fixture
def source(tmp_path):
    return unpacked_source(tmp_path)


def check_tools_outlive(source, scratch):
    root = scratch / "root"
    prebuilt.add_native_objects(source / "build/host", source)
    call("make", "install-tools", f"DESTDIR={root}", "PREFIX=/opt", cwd=source)
    shutil.rmtree(source)
    check_commands(root / "opt")
    check_reports(root / "opt", root / "opt/lib", scratch)


def test_tools_from_a_clone_outlive_it(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this tree is not a git repository")
    call("git", "clone", "--quiet", "--depth=1", f"file://{ROOT}", tmp_path / "clone")
    prebuilt.backdate_unchanged(tmp_path / "clone")
    check_tools_outlive(tmp_path / "clone", tmp_path)


def test_tools_from_the_archive_outlive_it(source, tmp_path):
    check_tools_outlive(source, tmp_path)


def test_manual_is_installed_and_uninstall_removes_ours_alone(tmp_path):
    root = tmp_path / "a root"
    (root / "usr/local/bin").mkdir(parents=True)
    (root / "usr/local/bin/other").touch()
    call("make", "install-tools", f"DESTDIR={root}", cwd=ROOT)
    manual = files(root / "usr/local/share/man/man1")
    call("make", "uninstall", f"DESTDIR={root}", cwd=ROOT)
    assert files(root) == ["usr/local/bin/other"]
    assert not [*root.rglob("*oprofile*"), *root.rglob("*simpleperf*")]
    assert manual == [f"{name}.1" for name in COMMANDS]


def test_cross_install_gives_the_module_and_the_device_tools(source, tmp_path):
    target, root = TARGETS["armv7"], tmp_path / "root"
    # The harness has compiled this module already, so make is told that it is up to date.
    module = product.module(target.kernel)
    shutil.copy(module, source)
    (source / "modules.order").write_text(f"{source}/oprofile.ko\n")
    prebuilt.add_cross_objects(source, target)
    make = ["make", "--assume-old=module", "ARCH=arm", f"DESTDIR={root}", "PREFIX=/usr",
            f"CROSS_COMPILE={target.arch.cross_compile}", f"KDIR={kernel.build_dir(target.kernel)}"]
    call(*make, "install", cwd=source)
    installed = f"lib/modules/{kernel.release(target.kernel)}/extra/oprofile.ko"
    assert files(root) == [installed, *(f"usr/bin/{name}" for name in DEVICE_COMMANDS)]
    assert (root / installed).read_bytes() == module.read_bytes()
    assert "ARM" in call("readelf", "--file-header", root / "usr/bin/operf")
    call(*make, "uninstall", cwd=source)
    assert files(root) == []


def test_archive_makes_itself_again_without_build_output(source):
    archive = source.with_name(f"{source.name}.tar.gz")
    for name in ("build/a", "driver/a.o", "driver/.a.o.cmd", "modules.order"):
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).touch()
    call("make", "dist", cwd=source)
    assert listing(source / "build" / archive.name) == listing(archive)


@pytest.mark.parametrize("setting, message", [("VERSION=4", "too old: the module needs 5.10"),
                                              ("CONFIG_OPROFILE=y", "without CONFIG_OPROFILE")])
def test_an_unfit_kernel_is_explained(tmp_path, setting, message):
    product.link_module_sources(tmp_path)
    done = subprocess.run([*product.kbuild_command(TARGETS["armv7"].kernel, tmp_path), setting,
                           "modules"], capture_output=True, text=True)
    assert done.returncode and message in done.stderr


def test_missing_headers_are_explained(tmp_path):
    done = subprocess.run(["make", "install-module", f"KDIR={tmp_path}", f"DESTDIR={tmp_path}"],
                          cwd=ROOT, capture_output=True, text=True)
    assert done.returncode and "No kernel headers" in done.stderr
