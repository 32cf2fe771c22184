# SPDX-License-Identifier: GPL-2.0
"""The jobs that run as programs on the host: unit tests, pytest files and benchmarks."""
import os
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from selftests.runner.ktap import parse_program
from selftests.runner.results import Result, failure, skip
from selftests.support.build import install
from selftests.support.paths import BUILD, COMPAT_DIR, ROOT, SELFTESTS
from selftests.vm.host import empty_folder

TIMEOUT = 1800
KSFT_SKIP = 4


def run_logged(command: list[str], folder: Path,
               environment: dict[str, str] | None = None) -> tuple[int, str]:
    """Returns the exit status and the output, which stays in folder/log."""
    log = folder / "log"
    with open(log, "a") as output:
        start = output.tell()
        try:
            status = subprocess.run(
                command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output,
                stderr=output, timeout=TIMEOUT,
                env=os.environ | (environment or {})).returncode
        except subprocess.TimeoutExpired:
            print(f"Killed after {TIMEOUT} seconds.", file=output)
            status = -signal.SIGKILL
    return status, log.read_bytes()[start:].decode(errors="replace")


def junit_result(name: str, case: ElementTree.Element) -> Result:
    name = f"{name}: {case.get('name')}"
    problems = case.findall("failure") + case.findall("error")
    if problems:
        return failure(name, "\n".join(p.text or "" for p in problems))
    if (skipped := case.find("skipped")) is not None:
        reason = skipped.get("message", "")
        if reason == "collection skipped":
            reason = skipped.text or ""
        return skip(name, reason)
    return Result(name, "passed")


def run_pytest(name: str, files: list[Path], folder: Path,
               environment: dict[str, str] | None = None) -> list[Result]:
    report = empty_folder(folder) / "junit.xml"
    status, log = run_logged(
        [sys.executable, "-B", "-m", "pytest", "-q", "--tb=short",
         "-p", "no:cacheprovider", f"--rootdir={ROOT}", f"--confcutdir={ROOT}",
         f"--basetemp={folder / 'tmp'}", f"--junitxml={report}",
         *map(str, files)], folder,
        {"PYTHONPATH": str(ROOT), "COMPAT_DIR": str(COMPAT_DIR),
         **(environment or {})})
    if not report.exists():
        return [failure(name, log)]
    results = [junit_result(name, case)
               for case in ElementTree.parse(report).iter("testcase")]
    outcomes = {result.outcome for result in results}
    # When a whole file skips, pytest exits with 5, "no tests collected". That is no failure.
    explained = "failed" in outcomes or (status, outcomes) == (5, {"skipped"})
    if not results or (status and not explained):
        results.append(failure(name, log))
    return results


def host_tests() -> list[Path]:
    """Return the file of each job host/NAME, from every subfolder except peers."""
    return sorted(file for file in SELFTESTS.glob("host/**/test_*.py")
                  if file.parent.name != "peers")


@dataclass
class HostJob:
    file: Path

    @property
    def name(self) -> str:
        folder = "host" if self.file in host_tests() else self.file.parent.name
        return f"{folder}/{self.file.stem.removeprefix('test_')}"

    def run(self) -> list[Result]:
        return run_pytest(self.name, [self.file],
                          BUILD / "selftests" / self.name)


@dataclass
class CostJob:
    """A benchmark that counts guest instructions, so that its figures repeat on any host."""
    benchmark: str

    @property
    def name(self) -> str:
        return "cost/" + self.benchmark

    def run(self) -> list[Result]:
        status, log = run_logged([str(SELFTESTS / "bench/run"), self.benchmark],
                                 empty_folder(BUILD / "selftests" / self.name), {"OP_AS_TEST": "1"})
        return parse_program(self.name, log, status == 0)


@dataclass
class UnitJob:
    source: Path

    @property
    def name(self) -> str:
        return "unit/" + self.source.name

    def run(self) -> list[Result]:
        folder = empty_folder(BUILD / "selftests" / self.name)
        results = []
        for program in install(self.source, None, folder):
            status, log = run_logged([f"./{program}"], folder)
            results += parse_program(f"{self.name}:{program}", log,
                                     status in (0, KSFT_SKIP))
        return results or [failure(self.name, "It has no test programs.")]
