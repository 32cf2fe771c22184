# SPDX-License-Identifier: GPL-2.0
"""Turns each skip that selftests/expected-skips does not list into a failure."""
import re
from pathlib import Path

from selftests.runner.results import Result, failure
from selftests.support.paths import COMPAT_DIR, SELFTESTS

EXPECTED = SELFTESTS / "expected-skips"


def line_for(skipped: Result) -> str:
    """Return the line of the list that accepts exactly this skip."""
    name = re.sub(r"^\[([^] ]+) .*?\] ", r"[\1] ", skipped.name)
    return " ".join(f"{name} # SKIP {skipped.detail}".split())


def as_regex(line: str) -> str:
    escaped = re.escape(line).replace(r"\*", ".*")
    return re.sub(r"\\\{(.*?)\\\}", lambda words: f"(?:{words[1].replace(',', '|')})", escaped)


def reject_unexpected_skips(results: list[Result], listing: Path = EXPECTED,
                            compat_dir: Path = COMPAT_DIR) -> list[Result]:
    lines = [line.strip() for line in listing.read_text().splitlines()]
    patterns = [as_regex(line) for line in lines if line and not line.startswith("#")]
    if not compat_dir.is_dir():
        patterns.append(f".* # SKIP .*(?:COMPAT_DIR|{re.escape(str(compat_dir))}).*")

    def judged(result: Result) -> Result:
        line = line_for(result)
        if result.outcome != "skipped" or any(re.fullmatch(each, line) for each in patterns):
            return result
        return failure(result.name, "The test skipped unexpectedly. If it is right to skip, "
                                    f"add this line to {listing}:\n{line}")

    return [judged(result) for result in results]
