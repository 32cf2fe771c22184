# SPDX-License-Identifier: GPL-2.0
"""The job that boots one guest, for all collections that want the same target and options."""
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from selftests.runner.collection import Request
from selftests.runner.host import run_pytest
from selftests.runner.ktap import parse_collection
from selftests.runner.results import Result, failure
from selftests.support.build import install, kselftest_dir
from selftests.support.guest import Guest
from selftests.support.paths import BUILD, GUEST_DIR, SELFTESTS
from selftests.support.targets import Target
from selftests.vm.host import HarnessError, empty_folder

Staged = list[tuple[Request, list[str]]]


@dataclass
class BootJob:
    target: Target
    options: str
    requests: list[Request]
    settings: Sequence[str] = ()
    extra_time: int = 0

    @property
    def name(self) -> str:
        return f"{self.target.name} {self.options}".strip()

    @property
    def folder(self) -> Path:
        return BUILD / "selftests/guest" / re.sub(r"[^\w.]+", "-", self.name)

    @property
    def share(self) -> Path:
        """The guest's working directory. It lies here so that folder/root mirrors the guest."""
        return self.folder / "root" / GUEST_DIR

    @property
    def weight(self) -> int:
        """A rough measure of how long the job takes, for ordering the jobs."""
        return sum(request.timeout for request in self.requests) * (3 if self.target.slow else 1)

    def run(self) -> list[Result]:
        empty_folder(self.folder)
        self._stage_runner()
        results = []
        staged = []
        for request in self.requests:
            try:
                staged.append((request, self._stage(request)))
            except HarnessError as error:
                results.append(failure(self._title(request), str(error)))
        return results + (self._boot_and_check(staged) if staged else [])

    def _title(self, request: Request) -> str:
        return f"[{self.name}] {request.collection}"

    def _backend(self, request: Request) -> str:
        return request.backend or self.target.backend

    def _stage_runner(self) -> None:
        shutil.copytree(kselftest_dir() / "kselftest",
                        self.share / "kselftest")
        shutil.copy(kselftest_dir() / "run_kselftest.sh", self.share)
        for script in SELFTESTS.glob("guest/*.sh"):
            shutil.copy(script, self.share)
        install(SELFTESTS / "workloads", self.target,
                self.share / "workloads")

    def _stage(self, request: Request) -> list[str]:
        built = install(request.source, self.target,
                        self.share / request.collection)
        if not built or set(request.programs) - set(built):
            raise HarnessError(f"Its programs are: {' '.join(built) or 'none'}")
        (self.share / "results" / request.collection).mkdir(parents=True,
                                                            exist_ok=True)
        return list(request.programs) or built

    def _write_script(self, staged: Staged) -> None:
        listed = []
        lines = [f"export {name}={shlex.quote(value)}"
                 for name, value in self.target.environment().items()]
        lines += [f"export {shlex.quote(setting)}" for setting in self.settings]
        for request, programs in staged:
            tests = [f"{request.collection}:{name}" for name in programs]
            listed += tests
            lines.append(f"OP_BACKEND={self._backend(request)} "
                         f"sh ./enter.sh -t {' -t '.join(tests)}")
        (self.share / "boot.sh").write_text("\n".join(lines) + "\n")
        (self.share / "kselftest-list.txt").write_text(
            "".join(f"{test}\n" for test in dict.fromkeys(listed)))

    def _boot(self, staged: Staged) -> tuple[int, str, str]:
        self._write_script(staged)
        timeout = self.extra_time + sum(request.timeout for request, _ in staged)
        paths = self.folder / "ktap", self.folder / "harness.log"
        with open(paths[0], "w") as ktap, open(paths[1], "w") as log:
            status = subprocess.call(
                [str(SELFTESTS / "vm/run"), "--target", self.target.name,
                 *shlex.split(self.options), "--dir", str(self.share),
                 "--timeout", str(timeout), "--", "sh", "./boot.sh"],
                cwd=SELFTESTS.parent, stdin=subprocess.DEVNULL, stdout=ktap, stderr=log)
        output, errors = (path.read_text(errors="replace") for path in paths)
        return status, output, errors

    def _boot_and_check(self, staged: Staged) -> list[Result]:
        status, output, errors = self._boot(staged)
        results = []
        for request, programs in staged:
            results += parse_collection(self._title(request),
                                        request.collection, programs, output)
            if not status:
                results += self._run_host_half(request)
        if status:
            results.append(failure(
                f"[{self.name}] boot",
                f"{errors}\nThe harness exited with {status}. "
                f"Its logs are in {self.folder}."))
        return results

    def _run_host_half(self, request: Request) -> list[Result]:
        files = request.host_half()
        if not files:
            return []
        guest = Guest(self.target, self._backend(request), self.options,
                      self.folder / "root", request.collection)
        return run_pytest(self._title(request), files,
                          self.folder / request.collection / files[0].stem,
                          {"OP_GUEST": guest.to_json()})
