# SPDX-License-Identifier: GPL-2.0
"""Usage: python3 -m selftests.support.real_programs TARGET FOLDER

Puts Debian's own sqlite3, python3 and bzip2 for a guest into FOLDER, with a job for each.
They are stripped and optimised, and have deep stacks, unlike our own workloads.
"""
import shutil
import sys
from pathlib import Path

from selftests.support.paths import SELFTESTS
from selftests.vm.debian import Archive
from selftests.vm.host import cached, empty_folder
from selftests.vm.targets import TARGETS

PROGRAMS = ("sqlite3", "python3.11", "bzip2")
PACKAGES = ["sqlite3", "libsqlite3-0", "libreadline8", "libtinfo6", "zlib1g", "bzip2",
            "libbz2-1.0", "python3.11-minimal", "libpython3.11-minimal", "libexpat1"]


def stage(target: str, folder: Path) -> None:
    """In the guest, FOLDER/job NAME ROUNDS then runs one program."""
    arch = TARGETS[target].arch.debian
    root = cached(f"real-programs/{arch}", lambda to: Archive(arch).unpack(PACKAGES, to))
    empty_folder(folder)
    for pattern in ["**/lib*.so.[0-9]", "**/libbz2.so.1.0", *(f"**/bin/{p}" for p in PROGRAMS)]:
        for path in root.glob(pattern):
            shutil.copy(path, folder)
    shutil.copytree(root / "usr/lib/python3.11/encodings", folder / "lib/python3.11/encodings",
                    ignore=shutil.ignore_patterns("cp*", "iso*", "mac*"))
    shutil.copytree(SELFTESTS / "workloads/real", folder, dirs_exist_ok=True)


if __name__ == "__main__":
    stage(sys.argv[1], Path(sys.argv[2]))
