# SPDX-License-Identifier: GPL-2.0
"""Which tool checks which files, and how."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from selftests.vm import product
from selftests.vm.host import TREE, call, install, module_sources
from selftests.vm.targets import TARGETS

from . import sources

OUTPUT = TREE / "build/lint"
PYTHON = "/usr/bin/python3"
MODULE_TARGETS = ("armv7", "arm64", "x86_64")

# These checkpatch messages recommend macros that only the kernel has, so user-space C is exempt.
KERNEL_ONLY_ADVICE = [
    "ARRAY_SIZE", "CONST_STRUCT", "ENOSYS", "PREFER_ALIGNED", "PREFER_DEFINED_ATTRIBUTE_MACRO",
    "PREFER_FALLTHROUGH", "PREFER_PACKED", "PREFER_PRINTF", "SSCANF_TO_KSTRTO",
    "USE_NEGATIVE_ERRNO", "VOLATILE",
]

# clang's analyser follows the paths through a function until it has visited this many states.
# A function with nested loops uses up any budget, and the default of 225,000 takes 3 seconds.
ANALYSER_BUDGET = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=20000"]


@dataclass
class Check:
    name: str
    command: list[str]
    inputs: list[Path]  # after a pass, the check is skipped until one of these changes
    # If the file to check is here and not in the command, one run may check several files.
    file: Path | None = None
    after_pass: Callable[[], None] | None = None


@cache
def kernel_scripts() -> str:
    return call(TREE / "selftests/kernel-scripts").strip()


def module(files: list[Path]) -> Iterator[Check]:
    """Make warnings errors: otherwise kbuild keeps the object, and the next run is silent."""
    if not any(map(sources.is_module_source, files)):
        return
    for name in MODULE_TARGETS:
        target = TARGETS[name]
        install(*target.arch.compiler_packages)
        folder = OUTPUT / name
        product.link_module_sources(folder)
        command = product.kbuild_command(target.kernel, folder) + [
            "-k", "W=1", "KCFLAGS=-Werror", "KDOC_WERROR=1", "C=1", "CF=-Wsparse-error", "modules"]
        yield Check(f"sparse and W=1 for {name}", command, module_sources(),
                    after_pass=partial(product.adopt_module, target.kernel, folder))


def checkpatch(files: list[Path]) -> Iterator[Check]:
    for path in filter(sources.is_c, files):
        ignored = [] if sources.is_kernel_c(path) else ["--ignore", ",".join(KERNEL_ONLY_ADVICE)]
        command = ["perl", f"{kernel_scripts()}/scripts/checkpatch.pl", *ignored, "-f"]
        yield Check(f"checkpatch {path}", command, [path, Path(".checkpatch.conf")], file=path)


def clang_tidy(files: list[Path]) -> Iterator[Check]:
    for path in files:
        if path.suffix == ".c" and not sources.is_kernel_c(path):
            settings = [folder / ".clang-tidy" for folder in path.parents
                        if (TREE / folder / ".clang-tidy").exists()]
            command = ["clang-tidy", "--quiet", str(path), "--", "-std=gnu11", "-Wall", "-I.",
                       "-D_GNU_SOURCE", "-Wno-unknown-attributes",  # gcc compiles, not clang
                       "-isystem", f"{kernel_scripts()}/tools/testing/selftests",
                       *ANALYSER_BUDGET]
            yield Check(f"clang-tidy {path}", command, sources.with_headers(path) + settings)


def shellcheck(files: list[Path]) -> Iterator[Check]:
    libraries = sources.listed(["*/lib.sh"])
    for path in filter(sources.is_shell, files):
        yield Check(f"shellcheck {path}", ["shellcheck", "--format=gcc", str(path)],
                    [path, Path(".shellcheckrc"), *libraries])


def flake8(files: list[Path]) -> Iterator[Check]:
    if python := list(filter(sources.is_python, files)):
        yield Check("flake8", [PYTHON, "-m", "flake8", *map(str, python)],
                    [*python, Path(".flake8")])


def mypy(files: list[Path]) -> Iterator[Check]:
    typed = [path for path in files if sources.is_python(path) and not sources.is_test(path)]
    modules = [path for path in typed if path.suffix == ".py"]
    # mypy names every script without a suffix __main__, and refuses two of a name in one run.
    groups = {"modules": modules} | {str(path): [path] for path in typed if path not in modules}
    for name, group in groups.items():
        if group:
            command = [PYTHON, "-m", "mypy", "--strict", "--explicit-package-bases",
                       "--follow-imports=silent", "--no-error-summary",
                       f"--cache-dir={OUTPUT}/mypy", *map(str, group)]
            yield Check(f"mypy {name}", ["flock", f"{OUTPUT}/mypy.lock", *command],
                        group + sources.listed(["*.py", ":!*/test_*"]))


def layers(files: list[Path]) -> Iterator[Check]:
    """This check is quick and concerns the whole tree, so it ignores which files were named."""
    yield Check("layers", [PYTHON, "-m", "selftests.lint.layers"], sources.listed([]))


# The slowest come first, so that no core is left idle at the end.
ALL = [module, mypy, flake8, checkpatch, clang_tidy, shellcheck, layers]
