# SPDX-License-Identifier: GPL-2.0
"""Chooses a QEMU: Debian's, or Debian's source with the patches in qemu/."""

import filecmp
import json
import re
import shlex
import shutil
from pathlib import Path

from .debian import host_archive
from .host import (CACHE, HERE, JOBS, NICE, cached, call, digest, empty_folder, install, locked,
                   put, say)
from .targets import Target

PATCHES = HERE / "qemu"
COMPILER = PATCHES / "common/compile"
WORK = CACHE / "qemu"
# The emulator for aarch64 runs the 32-bit ARM guests too.
DEBIAN_PACKAGES = {"aarch64": "qemu-system-arm", "x86_64": "qemu-system-x86"}
CONFIGURE_FLAGS = [
    "--without-default-features", "--without-default-devices", "--enable-tcg",
    "--enable-fdt=system", "--enable-trace-backends=log", "--disable-install-blobs",
    "--disable-debug-info", "--disable-werror", "--with-git-submodules=ignore",
    "--disable-stack-protector", "--disable-pie", "--extra-ldflags=-no-pie",
]


def program(target: Target, cpus: int = 1, icount: bool = False) -> Path:
    system = target.board.system
    # Debian's build loses ARM overflows under -icount, and hangs x86 guests with several CPUs.
    if target.patched_qemu or (icount if system == "aarch64" else cpus > 1):
        return patched(system)
    stock = Path(f"/usr/bin/qemu-system-{system}")
    if not stock.exists():
        install(DEBIAN_PACKAGES[system])
    return stock


def patched(system: str) -> Path:
    name = f"qemu-system-{system}"
    inputs = sorted([*(PATCHES / "common").iterdir(), *(PATCHES / system).iterdir()])
    version = digest(CONFIGURE_FLAGS + [path.read_text() for path in inputs])

    def build(folder: Path) -> None:
        install(PATCHES / "packages", DEBIAN_PACKAGES[system])
        say(f"building {name} with our patches; the first time takes some minutes")
        with locked(WORK / "source"):
            update_source()
            build_dir = configured()
            call(*NICE, "ninja", JOBS, name, cwd=build_dir)
            shutil.copy(build_dir / name, folder)

    return cached(f"qemu/{system}-{version}", build) / name


def update_source() -> None:
    """Apply the current patches to the source tree. Only files that differ are touched, so
    that ninja recompiles little.

    The tree's files are hard links to Debian's pristine source: replace them, never write to them.
    """
    debian = cached("qemu/debian", lambda to: host_archive().unpack_source("qemu", to)) / "source"
    if not (WORK / "source").exists():
        call("cp", "-al", f"{debian}/.", empty_folder(WORK / "linking"))
        (WORK / "linking").rename(WORK / "source")

    patches = sorted(PATCHES.glob("*/*.patch"), key=lambda path: path.name)
    # Also stage each file that an earlier version of the patches changed, to restore it.
    record = WORK / "patched-files"
    names = set(record.read_text().split()) if record.exists() else set()
    for patch in patches:
        names.update(re.findall(r"^\+\+\+ b/(\S+)", patch.read_text(), re.M))
    record.write_text("\n".join(sorted(names)))

    stage = empty_folder(WORK / "stage")
    for name in names:
        if (debian / name).exists():
            put(debian / name, stage / name)
    for patch in patches:
        call("patch", "-p1", "--batch", "--no-backup-if-mismatch", "-i", patch, cwd=stage)
    for system in DEBIAN_PACKAGES:
        devices = f"configs/devices/{system}-softmmu/guests.mak"
        put(PATCHES / system / "devices.mak", stage / devices)
        names.add(devices)
    for name in names:
        new, old = stage / name, WORK / "source" / name
        if new.exists() and not (old.exists() and filecmp.cmp(new, old, shallow=False)):
            put(new, old)


def configured() -> Path:
    """Return the one build directory for all emulators, which share most of their objects."""
    folder = WORK / "build"
    flags = [f"--target-list={','.join(f'{system}-softmmu' for system in DEBIAN_PACKAGES)}",
             *(f"--with-devices-{system}=guests" for system in DEBIAN_PACKAGES), *CONFIGURE_FLAGS]
    stamp = folder / f"configured-{digest([*flags, COMPILER.read_text()])}"
    if not stamp.exists():
        compiler = shutil.copy(COMPILER, empty_folder(folder))
        call(*NICE, "../source/configure", f"--cc={compiler}", *flags, cwd=folder)
        precompile_header(folder)
        stamp.touch()
    return folder


def precompile_header(folder: Path) -> None:
    """Parsing osdep.h is most of the work in a thousand small files, which share their flags.

    GCC finds the result before the header itself, and passes it over for files with other flags.
    """
    call("ninja", "config-poison.h", cwd=folder)
    command = next(entry["command"]
                   for entry in json.loads((folder / "compile_commands.json").read_text())
                   if entry["file"] == "../source/hw/core/gpio.c")
    # A file that includes the header twice looks for it beside the precompiled one.
    header = empty_folder(folder / "qemu") / "osdep.h"
    header.symlink_to("../../source/include/qemu/osdep.h")
    call(*shlex.split(command.partition(" -MD ")[0]), "-o", f"{header}.gch", header, cwd=folder)
