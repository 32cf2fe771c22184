# SPDX-License-Identifier: GPL-2.0
"""Makes a target's gcc compile against musl, using Debian's musl and kernel headers."""

from pathlib import Path

from .debian import Archive
from .host import CACHE, cached
from .targets import Architecture


def compiler(arch: Architecture) -> str:
    """Return what CC is for this architecture."""
    name = f"files/{arch.debian}-musl"

    def fetch(folder: Path) -> None:
        Archive(arch.debian).unpack(["musl-dev", "linux-libc-dev"], folder)
        specs = next(folder.glob("usr/lib/*/musl-gcc.specs")).read_text()
        (folder / "specs").write_text(specs.replace("/usr/", f"{CACHE / name}/usr/"))

    root = cached(name, fetch)
    return (f"{arch.cc} -specs {root}/specs -idirafter {root}/usr/include "
            f"-idirafter {next(root.glob('usr/include/*/asm')).parent}")
