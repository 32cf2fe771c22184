# SPDX-License-Identifier: GPL-2.0
"""Runs programs on the host, and manages build directories that parallel runs share."""

import contextlib
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
TREE = HERE.parent.parent
BUILD = TREE / "build" / "vm"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "oprofilefs"
MODULE_FOLDERS = ("driver", "arch", "fs")
BY_PRODUCTS = (".o", ".cmd", ".d")  # what "make" in the tree leaves beside the sources
JOBS = f"-j{len(os.sched_getaffinity(0))}"
# Long builds run at a slightly lower priority. At nice's default of 10, a busy machine would
# starve them while guests wait for the result.
NICE = ("nice", "-n", "2")
SHOWN_OUTPUT = 30000  # how many characters to show, from the end of a failed program's output

# Removed from the environment, so that "make ARCH=... check" does not affect builds for guests.
OUTER_BUILD_VARIABLES = {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "ARCH", "CROSS_COMPILE", "KDIR",
                         "O", "CC", "CFLAGS", "CPPFLAGS", "LDFLAGS", "PREFIX", "DESTDIR",
                         "PYTHONPATH"}


class HarnessError(Exception):
    """The harness, a host program or the guest's kernel failed, rather than the guest's command."""


def say(message: str) -> None:
    print(f"vm: {message}", file=sys.stderr, flush=True)


def call(*command: str | Path, cwd: Path | None = None, stdin: str = "",
         **variables: str | Path) -> str:
    """Run a program and return its standard output. If it fails, raise with all its output.

    Other keyword arguments, such as CFLAGS="-O0", are added to its environment.
    """
    env: dict[str, str | Path] = {name: value for name, value in os.environ.items()
                                  if name not in OUTER_BUILD_VARIABLES}
    try:
        done = subprocess.run(command, cwd=cwd, env=env | {"LC_ALL": "C"} | variables, input=stdin,
                              capture_output=True, text=True, errors="replace")
    except FileNotFoundError as error:
        raise HarnessError(f"{error.filename} is missing; 'make deps' installs it") from None
    if done.returncode:
        raise HarnessError(f"'{' '.join(map(str, command))}' failed:\n"
                           f"{done.stdout[-SHOWN_OUTPUT:]}{done.stderr[-SHOWN_OUTPUT:]}")
    return done.stdout


def install(*packages: str | Path) -> None:
    """Install those of the packages, or of the package lists, that this machine lacks."""
    if subprocess.run([HERE / "install-packages", *packages]).returncode:
        raise HarnessError("packages that the guests need are missing")


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{path}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """Return a directory of the cache. If it is missing, fill() makes it under a temporary name."""
    folder = CACHE / name
    if not folder.exists():
        with locked(folder):
            if not folder.exists():
                partial = empty_folder(Path(f"{folder}.partial"))
                fill(partial)
                partial.rename(folder)
    return folder


def refreshed(folder: Path, inputs: Iterable[Path], build: Callable[[], None]) -> Path:
    """Call build() only if an input has changed. This check is far quicker than running make."""
    state = digest(f"{path} {path.stat().st_mtime_ns} {path.stat().st_size}" for path in inputs)
    stamp = folder / ".inputs"
    with locked(folder):
        if not stamp.exists() or stamp.read_text() != state:
            folder.mkdir(exist_ok=True)
            stamp.unlink(missing_ok=True)
            build()
            stamp.write_text(state)
    return folder


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:12]


def empty_folder(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def files_under(*folders: Path) -> list[Path]:
    return sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())


def module_sources() -> list[Path]:
    sources = files_under(*(TREE / name for name in MODULE_FOLDERS))
    return [TREE / "Kbuild", TREE / "Kconfig",
            *(path for path in sources if path.suffix not in BY_PRODUCTS)]


def put(source: Path, destination: Path) -> None:
    """Copy a file or symbolic link atomically, so that no reader sees a partial copy."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    partial = Path(f"{destination}.partial")
    partial.unlink(missing_ok=True)
    shutil.copy(source, partial, follow_symlinks=False)
    partial.replace(destination)
