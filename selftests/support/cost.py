# SPDX-License-Identifier: GPL-2.0
"""Measures what recording adds to a workload under --icount, for the benchmarks."""
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from selftests.support.build import install
from selftests.support.guest import Span, parse_spans
from selftests.support.paths import SELFTESTS
from selftests.support.readers import run_reader
from selftests.support.targets import Target

PERIOD = 100000


class Invalid(Exception):
    """The run does not measure what it should."""


class Cost(NamedTuple):
    instructions: float
    bytes: float
    samples: int


def run_script(target: str, folder: Path, script: str, *options: str) -> None:
    install(SELFTESTS / "workloads", Target(target), folder / "workloads")
    (folder / "run.sh").write_text(script)
    done = subprocess.run(
        [str(SELFTESTS / "vm/run"), "--target", target, "--icount", *options,
         "--dir", str(folder), "--", "sh", "run.sh"],
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        raise Invalid(f"the guest for {folder} failed:\n{done.stdout}")


def samples_during(recording: Path, span: Span) -> tuple[int, int]:
    """Count the samples from the workload's first one to its last, and all samples.

    The span's own times cannot be used, since perf stamps samples by another clock.
    """
    tids = run_reader("perf", "script", "--force", "--hide-call-graph",
                      "--fields=tid", f"--input={recording}").split()
    own = [index for index, tid in enumerate(tids) if int(tid) == span.tid]
    if not own:
        raise Invalid(f"{recording} has no samples of the workload")
    return own[-1] - own[0] + 1, len(tids)


def added_cost(recording: Path, alone_log: Path, recorded_log: Path) -> Cost:
    statistics = run_reader("perf", "report", "--force", "--stats",
                            f"--input={recording}")
    if re.search(r"\bLOST(_SAMPLES)? events: +[1-9]", statistics):
        raise Invalid(f"{recording} has losses")

    (alone,) = parse_spans(alone_log.read_text())
    (recorded,) = parse_spans(recorded_log.read_text())
    elapsed = recorded.end - recorded.start
    samples, total = samples_during(recording, recorded)
    # Too few samples mean throttling. The lower limit is from the unrecorded run, because
    # a counter may stand still while its interrupt handler runs.
    if not 0.98 * (alone.end - alone.start) < samples * PERIOD < 1.02 * elapsed:
        raise Invalid(f"{recording} has {samples} samples for {elapsed} cycles")
    return Cost((elapsed - (alone.end - alone.start)) / samples,
                recording.stat().st_size / total, samples)


def report(title: str, ours: float, perf: float, bound: float | None) -> bool:
    met = bound is None or ours / perf <= bound
    verdict = "" if bound is None else f", at most {bound:.2f}"
    print(f"  {title:<22} ours {ours:7.0f}   perf {perf:7.0f}   "
          f"ratio {ours / perf:.3f}{verdict}{'' if met else '   MISSED'}")
    return met
