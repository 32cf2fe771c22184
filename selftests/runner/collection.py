# SPDX-License-Identifier: GPL-2.0
"""Reads each collection.toml, which says in which guests a collection runs."""
import tomllib
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Sequence

from selftests.support.paths import SELFTESTS
from selftests.support.targets import Target


def among(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


@dataclass(frozen=True)
class Request:
    """One [[boot]] table of a collection.toml. Documentation/testing.rst describes the keys."""
    source: Path
    suite: str
    options: str = ""
    targets: Sequence[str] = ("*",)
    exclude: Sequence[str] = ()
    backends: Sequence[str] = ("*",)
    programs: Sequence[str] = ()
    backend: str = ""
    timeout: int = 300
    thorough: bool = False  # too slow for "make check"
    not_in_ci: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.suite not in ("short", "whole"):
            raise ValueError('suite must be "short" or "whole"')

    @property
    def collection(self) -> str:
        return self.source.name

    def gates_on(self, target: Target) -> bool:
        return not among(target.name, self.not_in_ci)

    def applies_to(self, target: Target) -> bool:
        return ((self.suite == "short" or target.whole
                 or target.name in self.targets)
                and among(target.name, self.targets)
                and not among(target.name, self.exclude)
                and among(target.backend, self.backends))

    def host_half(self) -> list[Path]:
        """Return the pytest files that check, on the host, what these programs recorded."""
        files = sorted(self.source.glob("test_*.py"))
        wanted = {f"test_{Path(program).stem}" for program in self.programs}
        return [file for file in files if not wanted or file.stem in wanted]


def load_requests() -> list[Request]:
    requests = []
    for makefile in sorted(SELFTESTS.glob("guest/*/Makefile")):
        path = makefile.with_name("collection.toml")
        try:
            requests += [Request(path.parent, **table)
                         for table in tomllib.loads(path.read_text())["boot"]]
        except (OSError, KeyError, TypeError, ValueError) as error:
            raise SystemExit(f"run-tests: {path}: {error!r}")
    return requests
