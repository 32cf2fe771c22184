# SPDX-License-Identifier: GPL-2.0
"""Usage: python3 -m selftests.lint [FILE or FOLDER...]

Runs the checks in parallel, leaving out those that have passed on the same input.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

from selftests.vm.host import TREE, HarnessError, call, digest

from . import checks, sources

PASSED = checks.OUTPUT / "passed"


def passes(check: checks.Check) -> bool:
    stamp = PASSED / digest(check.command + [f"{path} {sources.text(path)}"
                                             for path in check.inputs])
    if stamp.exists():
        return True
    try:
        call(*check.command, cwd=TREE)
    except HarnessError as error:
        findings = str(error).split("\n", 1)[-1].rstrip()
        print(f"--- {check.name}\n{findings}", flush=True)
        return False
    stamp.touch()
    return True


def main(pathspecs: list[str]) -> int:
    for pathspec in pathspecs:
        if not sources.listed([pathspec]):
            raise HarnessError(f"{pathspec} names none of the project's files")
    files = sources.listed(pathspecs)
    PASSED.mkdir(parents=True, exist_ok=True)
    todo = [check for make_checks in checks.ALL for check in make_checks(files)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failed = list(pool.map(passes, todo)).count(False)
    print(f"lint: {len(todo) - failed} checks passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except HarnessError as error:
        sys.exit(f"lint: {error}")
