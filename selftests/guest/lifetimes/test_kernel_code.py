# SPDX-License-Identifier: GPL-2.0
"""Checks the names of the modules and BPF programs that kernel_code.sh ran."""
import re

import pytest

from selftests.host.helpers.reporting import Report
from selftests.support.readers import perf_rows


def module_shares(guest, *options):
    report = Report(f"--session-dir={guest.results}/modules", *options)
    counts = {name: count for name, count in report.by("image", "symbol").items()
              if name.startswith("[phases")}
    shares = {name: count / sum(counts.values()) for name, count in counts.items()}
    return {name: share for name, share in shares.items() if share > 0.02}, report.warnings


def test_each_build_and_its_init_code_is_named_from_its_file(guest):
    shares, _ = module_shares(guest, "-p", f"{guest.results}/first,{guest.results}/second")
    init, = (name for name in shares if re.fullmatch(r"\S+ (phases_setup|init_module)", name))
    assert init.startswith("[phases.init]")
    assert shares == pytest.approx(
        {init: 0.5, "[phases] phases_work": 0.25, "[phases] rebuilt_work": 0.25}, abs=0.05)


def test_the_first_build_gets_no_names_from_the_second(guest):
    shares, warnings = module_shares(guest)
    assert shares == pytest.approx({"[phases.init] (no symbols)": 0.5,
                                    "[phases] (no symbols)": 0.25,
                                    "[phases] rebuilt_work": 0.25}, abs=0.05)
    assert "kallsyms lists another build" in warnings


def test_perf_tells_init_code_from_the_rest(guest):
    rows = perf_rows(guest.results / "modules/samples/current/perf.data", guest.root)
    init, rest = (sum(row.samples for row in rows if row.image == name)
                  for name in ("[phases.init]", "[phases]"))
    assert init > 100 and init == pytest.approx(rest, rel=0.2)


def test_bpf_programs(guest):
    session = guest.results / "bpf"
    assert session.exists() == (guest.target.name == "x86_64")
    if not session.exists():
        return
    pids = dict(line.split() for line in (guest.results / "bpf.pids").read_text().splitlines())
    for run, name in [("held", "older"), ("first", "first"), ("second", "second"), ("seccomp", "")]:
        counts = Report(f"--session-dir={session}", f"tgid:{pids[run]}").by("symbol")
        named = {symbol[25:]: count for symbol, count in counts.items()
                 if re.match("bpf_prog_[0-9a-f]{16}", symbol)}
        if name:
            assert len(named) == 2 and named[f"_{name}"] > 0.3 * sum(counts.values()), counts
            assert sum(named.values()) > 0.8 * sum(counts.values())
        else:
            assert not named and counts["(no symbols)"] > 0.5 * sum(counts.values()), counts
    rows = perf_rows(session / "samples/current/perf.data", guest.root)
    by_perf = {row.symbol[25:] for row in rows}
    assert {"_older", "_first", "_second"} <= by_perf
