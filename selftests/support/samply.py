# SPDX-License-Identifier: GPL-2.0
"""Finds samply, which Debian does not package."""
import shutil
from pathlib import Path

from selftests.vm.host import CACHE, call, locked

MISSING = "samply is not installed, nor is micromamba, which would fetch it from conda-forge"


def find_samply() -> Path | None:
    """Return the samply on PATH, or else conda-forge's if micromamba can install it."""
    if found := shutil.which("samply"):
        return Path(found)
    prefix = CACHE / "samply"
    with locked(prefix):
        if not (prefix / "bin/samply").exists():
            if not shutil.which("micromamba"):
                return None
            call("micromamba", "create", "--yes", "--quiet", "--prefix", prefix,
                 "--channel", "conda-forge", "samply")
    return prefix / "bin/samply"
