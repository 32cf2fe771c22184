# SPDX-License-Identifier: GPL-2.0
"""Runs the compiler of a newer Debian release from the cache, without root, chroot or mounts.

Its programs need that release's C library. So each program is replaced by a script, which
starts the real one through that release's dynamic loader.
"""

import shlex
from pathlib import Path

from .debian import host_archive
from .host import CACHE, cached, files_under
from .targets import Architecture, Compiler

LIBRARIES = "usr/lib/x86_64-linux-gnu"
LOADER = "ld-linux-x86-64.so.2"
# For modpost and objtool
KBUILD_LIBRARIES = ["libelf1t64", "libxxhash0"]


def unpacked(compiler: Compiler, arch: Architecture) -> Path:
    name = f"compilers/{compiler.suite}-{compiler.gcc}-{arch.triplet}"

    def fetch(folder: Path) -> None:
        package = f"{compiler.gcc}-{arch.triplet.replace('_', '-')}"
        host_archive(compiler.suite).unpack([package, *KBUILD_LIBRARIES], folder,
                                            with_dependencies=True)
        wrap_programs(CACHE / name, folder / "usr/bin", folder / "usr/libexec")

    return cached(name, fetch)


def wrap_programs(root: Path, *folders: Path) -> None:
    """Make the programs in folders run with the libraries and the assembler in root."""
    libraries, programs = (shlex.quote(str(root / part)) for part in (LIBRARIES, "usr/bin"))
    for path in files_under(*folders):
        if path.is_symlink() or not is_dynamic_program(path):
            continue
        path.rename(f"{path}.elf")
        path.write_text(f'#!/bin/sh\nself=$(readlink -f "$0")\nPATH={programs}:$PATH '
                        f'exec {libraries}/{LOADER} --library-path {libraries} '
                        '--argv0 "$self" "$self.elf" "$@"\n')
        path.chmod(0o755)


def is_dynamic_program(path: Path) -> bool:
    with open(path, "rb") as file:
        start = file.read(4096)
    return start.startswith(b"\x7fELF") and f"/lib64/{LOADER}".encode() in start
