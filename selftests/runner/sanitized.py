# SPDX-License-Identifier: GPL-2.0
"""Runs the host tests a second time, on tools built with AddressSanitizer and UBSan."""
from dataclasses import dataclass
from pathlib import Path

from selftests.runner.host import host_tests, run_pytest
from selftests.runner.results import Result, failure
from selftests.support.build import SANITIZER_FLAGS
from selftests.support.paths import BUILD, ROOT, SANITIZED
from selftests.vm.host import JOBS, call, empty_folder, locked

# These test the harness, the packaging or the module's code, and not our build of the tools.
LEFT_OUT = {"test_vm", "test_runner", "test_install", "test_completion", "test_decoder",
            "test_pages", "test_namespaces"}


def build() -> None:
    with locked(SANITIZED):
        for folder in ("tools/host", "tools/device"):
            call("make", JOBS, "-C", ROOT / folder, f"O={SANITIZED}", "CC=clang",
                 f"CFLAGS={SANITIZER_FLAGS}", "LDFLAGS=", "STATIC=")


def run_sanitized(name: str, file: Path, folder: Path) -> list[Result]:
    """The sanitizers write to files, so a report is seen even if the test expects a failure."""
    reports = empty_folder(folder / "reports")
    runtime = call("clang", "-print-file-name=libclang_rt.asan-x86_64.so").strip()
    log = f"log_path={reports}/report"
    results = run_pytest(name, [file], folder / "run", {
        "HOST_BUILD": str(SANITIZED), "UBSAN_OPTIONS": f"{log}:print_stacktrace=1",
        "PYTEST_ADDOPTS": "-m 'not statistical'",
        # The simpleperf tests load our library into Python, which then needs ASan preloaded and
        # leak checks off. host/conftest.py undoes both for the programs that Python starts.
        **({"LD_PRELOAD": runtime, "ASAN_OPTIONS": f"{log}:detect_leaks=0"}
           if "simpleperf" in file.name else {"ASAN_OPTIONS": log})})
    return results + [failure(f"{name}: a sanitizer's report", report.read_text(errors="replace"))
                      for report in sorted(reports.iterdir())]


@dataclass
class SanitizedJob:
    file: Path

    @property
    def name(self) -> str:
        return "sanitized/" + self.file.stem.removeprefix("test_")

    def run(self) -> list[Result]:
        build()
        return run_sanitized(self.name, self.file, BUILD / "selftests" / self.name)


def sanitized_jobs() -> list[SanitizedJob]:
    return [SanitizedJob(file) for file in host_tests() if file.stem not in LEFT_OUT]
