# SPDX-License-Identifier: GPL-2.0
"""Usage: python3 -m selftests.lint [FILE or FOLDER...]

Runs the checks in parallel, leaving out those that have passed on the same input.
"""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from selftests.vm.host import TREE, HarnessError, call, digest

from . import checks, sources

PASSED = checks.OUTPUT / "passed"
BATCH_SIZE = 25


def stamp(check: checks.Check) -> Path:
    return PASSED / digest(check.command + [f"{path} {sources.text(path)}"
                                            for path in check.inputs])


def batches(todo: list[checks.Check]) -> Iterator[list[checks.Check]]:
    """Group the checks that differ only in their file. checkpatch takes as long to start as to
    check a hundred lines."""
    alike: dict[tuple[str, ...], list[checks.Check]] = defaultdict(list)
    for check in todo:
        alike[tuple(check.command)].append(check)
    for group in alike.values():
        for start in range(0, len(group), BATCH_SIZE):
            yield group[start:start + BATCH_SIZE]


def count_failures(batch: list[checks.Check]) -> int:
    try:
        call(*batch[0].command, *(check.file for check in batch if check.file), cwd=TREE)
    except HarnessError as error:
        if len(batch) > 1:
            return sum(count_failures([check]) for check in batch)
        findings = str(error).split("\n", 1)[-1].rstrip()
        print(f"--- {batch[0].name}\n{findings}", flush=True)
        return 1
    for check in batch:
        stamp(check).touch()
        if check.after_pass:
            check.after_pass()
    return 0


def main(pathspecs: list[str]) -> int:
    for pathspec in pathspecs:
        if not sources.listed([pathspec]):
            raise HarnessError(f"{pathspec} names none of the project's files")
    files = sources.listed(pathspecs)
    PASSED.mkdir(parents=True, exist_ok=True)
    todo = [check for make_checks in checks.ALL for check in make_checks(files)]
    stale = [check for check in todo if not stamp(check).exists()]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failed = sum(pool.map(count_failures, batches(stale)))
    print(f"lint: {len(todo) - failed} checks passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except HarnessError as error:
        sys.exit(f"lint: {error}")
