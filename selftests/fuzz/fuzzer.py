# SPDX-License-Identifier: GPL-2.0
"""Builds the fuzzers, and runs one from its seeds."""
import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from selftests.fuzz import seeds, seeds_bundle, seeds_recording, seeds_unwind
from selftests.support.paths import BUILD, SELFTESTS
from selftests.vm.host import JOBS, call, empty_folder

OUTPUT = BUILD / "fuzz"
LIMITS = ["-timeout=60", "-rss_limit_mb=2048"]
# Make allocations of over 256 MiB fail. libdw allocates room for any register number that a
# damaged table names, and handles the failure. Our own code exits when an allocation fails,
# so such a request from our code is still a finding.
SCARCE_MEMORY = {"ASAN_OPTIONS": "allocator_may_return_null=1:max_allocation_size_mb=256"}


@dataclass
class Outcome:
    status: int
    log: str
    cpu_seconds: float

    def last_number(self, label: str) -> int:
        return int(["0", *re.findall(label + r": +(\d+)", self.log)][-1])

    @property
    def executions(self) -> int:
        return self.last_number("number_of_executed_units")

    @property
    def edges(self) -> int:
        return self.last_number("cov")


def cpu_time(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def supervise(process: subprocess.Popen[bytes], cpu_seconds: int | None) -> float:
    """Stop the fuzzer after some CPU time. libFuzzer's own limit counts only wall-clock time."""
    used = 0.0
    while process.poll() is None:
        used = cpu_time(process.pid)
        if cpu_seconds and used >= cpu_seconds:
            process.send_signal(signal.SIGUSR1)
        time.sleep(0.2)
    return used


@dataclass
class Fuzzer:
    name: str
    make_seeds: Callable[[Path], Iterator[bytes]]
    max_length: int

    def run(self, *options: str, cpu_seconds: int | None = None,
            folder: Path | None = None) -> Outcome:
        """Run the fuzzer. The corpus, the log and any input that failed stay in folder."""
        folder = folder or OUTPUT / self.name
        seed_folder = empty_folder(folder / "seeds")
        (folder / "corpus").mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir="/dev/shm") as scratch, \
                open(folder / "log", "w") as log:
            for number, seed in enumerate(self.make_seeds(Path(scratch))):
                assert len(seed) <= self.max_length, f"seed {number} has {len(seed)} bytes"
                (seed_folder / str(number)).write_bytes(seed)
            with subprocess.Popen(
                    ["nice", OUTPUT / "bin" / self.name, *LIMITS, f"-max_len={self.max_length}",
                     f"-artifact_prefix={folder}/", "-close_fd_mask=3", "-print_final_stats=1",
                     *options, folder / "corpus", seed_folder],
                    cwd=scratch, env=os.environ | SCARCE_MEMORY,
                    stdout=log, stderr=log) as process:
                used = supervise(process, cpu_seconds)
        return Outcome(process.returncode, (folder / "log").read_text(errors="replace"), used)


FUZZERS = {fuzzer.name: fuzzer for fuzzer in [
    Fuzzer("events", seeds.events, 200),
    Fuzzer("settings", seeds.settings, 10000),
    Fuzzer("x86", seeds.x86, 24),
    Fuzzer("recording", seeds_recording.recording, 4096),
    Fuzzer("unwind", seeds_unwind.unwind, 4096),
    Fuzzer("board", seeds_unwind.board, 8192),
    Fuzzer("bundle", seeds_bundle.bundle, 4096),
]}


def build(*names: str) -> None:
    call("make", JOBS, "-C", SELFTESTS / "fuzz", f"O={OUTPUT}", *names)
