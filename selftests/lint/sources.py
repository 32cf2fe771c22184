# SPDX-License-Identifier: GPL-2.0
"""Finds the project's files, and tells their languages apart."""

import re
from functools import cache
from pathlib import Path

from selftests.vm.host import MODULE_FOLDERS, TREE, call

TEST_FOLDERS = ("selftests/host", "selftests/guest", "selftests/unit", "selftests/fuzz")


def listed(pathspecs: list[str]) -> list[Path]:
    """Return the files that git tracks or would track, relative to the tree."""
    names = call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--",
                 *pathspecs, cwd=TREE)
    return sorted({Path(name) for name in names.split("\0") if (TREE / name).is_file()})


@cache
def text(path: Path) -> str:
    return (TREE / path).read_text(errors="replace")


def is_c(path: Path) -> bool:
    return path.suffix in (".c", ".h")


def is_module_source(path: Path) -> bool:
    return path.parts[0] in (*MODULE_FOLDERS, "Kbuild")


def is_kernel_c(path: Path) -> bool:
    return is_module_source(path) or "#include <linux/module.h>" in text(path)


def is_shell(path: Path) -> bool:
    return path.suffix in (".sh", ".bash") or bool(re.match(r"#!.*\b(ba)?sh\b", text(path)))


def is_python(path: Path) -> bool:
    return path.suffix == ".py" or bool(re.match(r"#!.*\bpython3\b", text(path)))


def is_test(path: Path) -> bool:
    return (path.name.startswith(("test_", "conftest."))
            or any(path.is_relative_to(folder) for folder in TEST_FOLDERS))


def included_by(path: Path) -> list[Path]:
    """Return the project's files that a C file names in its includes."""
    return [header for name in re.findall(r'^\s*#\s*include "(.*)"', text(path), re.M)
            for header in sorted({Path(name), path.parent / name}) if (TREE / header).is_file()]


def with_headers(path: Path) -> list[Path]:
    """Return a C file and the project's files that it includes, at any depth."""
    found = [path]
    for each in found:
        found += [header for header in included_by(each) if header not in found]
    return found
