# SPDX-License-Identifier: GPL-2.0
"""Runs perf report and opreport on a recording, and returns the rows of both in one form."""
import csv
import io
import os
from pathlib import Path
from typing import Iterable, NamedTuple

from selftests.support.paths import HOST_BIN
from selftests.vm.host import call


class Row(NamedTuple):
    event: str
    samples: int
    period: int
    app: str
    image: str      # without its folder
    symbol: str


def run_reader(*command: str | Path) -> str:
    # Clear the environment, so that no configuration file, build-id cache or debuginfod server
    # can change the report.
    return call("timeout", "--verbose", "300", "env", "--ignore-environment",
                f"PATH={os.environ['PATH']}", f"PERF_CONFIG={os.devnull}", *command)


def perf_rows(path: Path, root: Path) -> list[Row]:
    report = run_reader(
        "perf", "report", "--stdio", "--force", "--no-children",
        "--call-graph=none", "--field-separator=\t", f"--input={path}",
        f"--symfs={root}", "--sort=comm,dso,sym",
        "--fields=sample,period,comm,dso,sym")
    rows = []
    event = ""
    for line in report.splitlines():
        if line.startswith("# Samples:") and "'" in line:
            event = line.split("'")[1]
        elif line.strip() and not line.startswith("#"):
            samples, period, app, image, symbol = (
                field.strip() for field in line.split("\t")[:5])
            rows.append(Row(event, int(samples), int(period), app, image,
                            symbol.partition("] ")[2]))
    return rows


def opreport_rows(path: Path, root: Path, *options: str) -> list[Row]:
    report = run_reader(HOST_BIN / "opreport", "-l", "--format=csv",
                        f"--input={path}", f"--root={root}", *options)
    return [Row(row["event"], int(row["samples"]), int(row["period"]),
                row["app"], os.path.basename(row["image"]), row["symbol"])
            for row in csv.DictReader(io.StringIO(report))]


def opreport_text(path: Path, root: Path) -> str:
    """Return the text report joined into one line, so that a search can ignore line breaks."""
    return " ".join(run_reader(HOST_BIN / "opreport", "-l", f"--input={path}",
                               f"--root={root}").split())


def share(rows: Iterable[Row], symbol: str) -> float:
    """Return the symbol's percentage of the rows, weighted by period."""
    periods = [(row.symbol, row.period) for row in rows]
    own = sum(period for name, period in periods if name == symbol)
    return 100 * own / sum(period for _, period in periods)
