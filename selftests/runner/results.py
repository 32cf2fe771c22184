# SPDX-License-Identifier: GPL-2.0
"""The outcome of one test, and the summary of all."""
import textwrap
from collections import Counter, defaultdict
from typing import Literal, NamedTuple

Outcome = Literal["passed", "failed", "skipped"]
LOG_LINES = 40      # shown from each end of a long log


class Result(NamedTuple):
    name: str
    outcome: Outcome
    detail: str = ""    # a failure's log, or a skip's reason


def failure(name: str, log: str) -> Result:
    return Result(name, "failed", log)


def skip(name: str, reason: str) -> Result:
    if reason.strip() in ("", "unknown"):
        return failure(name, "skipped without a reason")
    return Result(name, "skipped", reason.strip())


def totals(results: list[Result]) -> str:
    count = Counter(result.outcome for result in results)
    return (f"{count['passed']} passed, {count['failed']} failed, "
            f"{count['skipped']} skipped")


def excerpt(log: str) -> str:
    lines = log.splitlines()
    if len(lines) > 2 * LOG_LINES:
        lines[LOG_LINES:-LOG_LINES] = ["[...]"]
    return textwrap.indent("\n".join(lines), "    ")


def summary(results: list[Result]) -> str:
    lines = []
    skipped = defaultdict(list)
    for name, outcome, detail in results:
        if outcome == "skipped":
            skipped[detail].append(name)
    for reason, names in skipped.items():
        lines += [f"\nSKIPPED, {reason}:", *(f"    {name}" for name in names)]
    failures = [result for result in results if result.outcome == "failed"]
    for name, _, detail in failures:
        lines += [f"\nFAILED {name}", excerpt(detail)]
    if failures:
        # Repeat the names, since a CI system may show only the end of the output.
        lines += ["\nThese failed:", *(f"    {result.name}" for result in failures)]
    return "\n".join([*lines, "", totals(results)])
