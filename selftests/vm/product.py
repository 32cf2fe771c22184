# SPDX-License-Identifier: GPL-2.0
"""Builds the module and the device tools for a guest, under build/vm."""

import shutil
from pathlib import Path

from . import kernel
from .host import (BUILD, JOBS, MODULE_FOLDERS, TREE, call, files_under, install, module_sources,
                   refreshed, say)
from .targets import Architecture, Kernel


def link_module_sources(folder: Path) -> None:
    """Mirror the sources as links, since kbuild writes its output beside them."""
    for link in list(folder.rglob("*")):
        if link.is_symlink() and not link.exists():
            link.unlink()
    for source in module_sources():
        link = folder / source.relative_to(TREE)
        if not link.is_symlink():
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(source)


def kbuild_command(guest_kernel: Kernel, folder: Path) -> list[str]:
    """Return the command that builds the module whose Kbuild file is in folder."""
    return ["make", "-s", JOBS, "-C", str(kernel.build_dir(guest_kernel)), f"M={folder}",
            f"ARCH={guest_kernel.arch.kbuild}", "CONFIG_DEBUG_INFO_BTF_MODULES=",
            f"CROSS_COMPILE={guest_kernel.arch.cross_compile}"]


def module_folder(guest_kernel: Kernel) -> Path:
    return BUILD / guest_kernel.name / "module"


def module_inputs(guest_kernel: Kernel) -> list[Path]:
    return module_sources() + [kernel.build_dir(guest_kernel) / ".config"]


def module(guest_kernel: Kernel) -> Path:
    folder = module_folder(guest_kernel)

    def build() -> None:
        install(*guest_kernel.arch.compiler_packages)
        say(f"building the module for {kernel.release(guest_kernel)}")
        link_module_sources(folder)
        call(*kbuild_command(guest_kernel, folder), "modules")

    return refreshed(folder, module_inputs(guest_kernel), build) / "oprofile.ko"


def adopt_module(guest_kernel: Kernel, built: Path) -> None:
    """Use lint's build of the present sources for the guests, unless they have a build already."""
    folder = module_folder(guest_kernel)

    def copy() -> None:
        shutil.copytree(built, folder, symlinks=True, dirs_exist_ok=True)

    if not folder.exists():
        refreshed(folder, module_inputs(guest_kernel), copy)


def device_tools(arch: Architecture) -> Path:
    """Return the directory of the static device tools."""
    folder = BUILD / arch.debian / "tools"

    def build() -> None:
        install(*arch.compiler_packages)
        call("make", "-s", JOBS, "-C", TREE / "tools/device", f"O={folder}", f"CC={arch.cc}")

    inputs = files_under(TREE / "tools", *(TREE / name for name in MODULE_FOLDERS))
    return refreshed(folder, inputs, build) / "bin"
