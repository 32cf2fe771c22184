# SPDX-License-Identifier: GPL-2.0
"""Gives tests on the host the recordings and logs that a collection wrote in a guest."""
import json
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from selftests.support import readers
from selftests.support.paths import GUEST_DIR
from selftests.support.stream import Sample, Stream
from selftests.support.targets import Target


class Span(NamedTuple):
    """A line of a workload's log: the times between which a thread ran a function."""
    tid: int
    start: int
    end: int
    image: str
    symbol: str

    def holds(self, sample: Sample) -> bool:
        return self.start <= sample.time <= self.end


def parse_spans(output: str) -> list[Span]:
    lines = (line.split() for line in output.splitlines())
    return [Span(int(words[1]), int(words[2]), int(words[3]), *words[4:])
            for words in lines if words[:1] == ["span"]]


@dataclass
class Recording:
    """A recording, with the files that lib.sh's record() or keep_session() wrote beside it."""
    path: Path
    root: Path

    def _beside(self, suffix: str) -> str:
        return self.path.with_suffix(suffix).read_text()

    @cached_property
    def stream(self) -> Stream:
        return Stream(self.path)

    @property
    def output(self) -> str:
        return self._beside(".out")

    @property
    def status(self) -> str:
        return self._beside(".status")

    @property
    def backend(self) -> str:
        return self._beside(".backend").strip()

    @property
    def spans(self) -> list[Span]:
        return parse_spans(self.output)

    @property
    def stats(self) -> dict[str, int]:
        """The statistics, by their path under stats/, such as cpu0/sample_received."""
        pairs = (line.split(":") for line in self._beside(".stats").split())
        return {name: int(value) for name, value in pairs}

    def total(self, statistic: str) -> int:
        values = [value for name, value in self.stats.items()
                  if Path(name).name == statistic]
        if not values:
            raise KeyError(statistic)
        return sum(values)

    def perf_rows(self) -> list[readers.Row]:
        return readers.perf_rows(self.path, self.root)

    def opreport_rows(self, *options: str) -> list[readers.Row]:
        return readers.opreport_rows(self.path, self.root, *options)

    def opreport_text(self) -> str:
        return readers.opreport_text(self.path, self.root)

    def rows(self, reader: str) -> list[readers.Row]:
        return self.perf_rows() if reader == "perf" else self.opreport_rows()


@dataclass(frozen=True)
class Guest:
    target: Target
    backend: str
    options: str
    root: Path
    collection: str

    @property
    def results(self) -> Path:
        return self.root / GUEST_DIR / "results" / self.collection

    @property
    def workloads(self) -> Path:
        return self.root / GUEST_DIR / "workloads"

    def recording(self, name: str) -> Recording:
        return Recording(self.results / f"{name}.data", self.root)

    def to_json(self) -> str:
        return json.dumps(asdict(self), default=str)

    @classmethod
    def from_json(cls, text: str) -> "Guest":
        fields = json.loads(text)
        fields["target"] = Target(**fields["target"])
        fields["root"] = Path(fields["root"])
        return cls(**fields)
