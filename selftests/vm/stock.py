# SPDX-License-Identifier: GPL-2.0
"""Debian's own kernels, unpacked in the cache with all that a module needs to build."""

import re
from pathlib import Path

from . import toolchain
from .debian import Archive, host_archive
from .host import CACHE, HarnessError, cached, empty_folder, say
from .targets import OLDEST_SUITE, Kernel


def unpacked(kernel: Kernel) -> Path:
    name = f"kernels/{kernel.name}"

    def fetch(folder: Path) -> None:
        archive = Archive(kernel.arch.debian, kernel.suite)
        *preferred, last = [kernel.flavour, *backported_releases(archive, kernel)]
        for release in preferred:
            try:
                download(archive, kernel, release, empty_folder(folder))
                break
            except HarnessError:
                say(f"fetching linux-image-{release} failed; trying an older release")
        else:
            download(archive, kernel, last, empty_folder(folder))
        relocate_headers(kernel, folder, CACHE / name)

    return cached(name, fetch)


def backported_releases(archive: Archive, kernel: Kernel) -> list[str]:
    """Return the releases to fall back on, newest first.

    Backports change often, and a mirror may list a package before it has the file.
    """
    if not kernel.suite.endswith("-backports"):
        return []
    names = archive.search(f"^linux-image-[0-9][^-]*-{kernel.flavour}$")
    return sorted((name.removeprefix("linux-image-") for name in names), reverse=True,
                  key=lambda release: list(map(int, re.findall(r"\d+", release))))


def download(archive: Archive, kernel: Kernel, release: str, folder: Path) -> None:
    headers = archive.reached(f"linux-headers-{release}", r"linux-(headers|kbuild)-\d")
    scripts = {package for package in headers if package.startswith("linux-kbuild-")}
    binaries = archive.reached(f"linux-image-{release}", r"linux-(image|base|binary|modules)-\d")
    archive.unpack(sorted(binaries), folder)
    archive.unpack(sorted(headers - scripts), folder)
    host_archive(kernel.suite).unpack(sorted(scripts), folder)
    if kernel.compiler:
        toolchain.wrap_programs(toolchain.unpacked(kernel.compiler, kernel.arch),
                                *folder.glob("usr/lib/linux-kbuild-*"))


def relocate_headers(kernel: Kernel, folder: Path, final_folder: Path) -> None:
    def replace(name: str, old: str, new: str) -> None:
        path = headers_in(folder) / name
        path.write_text(path.read_text().replace(old, new))

    replace("Makefile", "/usr/src", f"{final_folder}/usr/src")
    if kernel.suite == OLDEST_SUITE:
        replace(".kernelvariables", "gcc-10", "gcc")  # Debian 12's compiler will do
    if kernel.compiler:
        programs = toolchain.unpacked(kernel.compiler, kernel.arch) / "usr/bin"
        replace(".kernelvariables", "CROSS_COMPILE = ", f"CROSS_COMPILE = {programs}/")


def headers_in(folder: Path) -> Path:
    return next(folder.glob("usr/src/*/.config")).parent


def find(kernel: Kernel, *patterns: str) -> Path:
    """Return the first file that matches. The patterns cover old and new package layouts."""
    return next(path for pattern in patterns for path in unpacked(kernel).glob(pattern))
