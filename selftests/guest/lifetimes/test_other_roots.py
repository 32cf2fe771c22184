# SPDX-License-Identifier: GPL-2.0
"""Checks the names of the processes that other_roots.sh ran. work_a never ran."""
import pytest

from selftests.host.helpers.reporting import Report


def busiest(guest, *options):
    """Return each program's busiest function."""
    report = Report(f"--session-dir={guest.results}/chroots", *options)
    rows = sorted(report.rows, key=lambda row: int(row["samples"]))
    names = {row["image"].rpartition("/")[2]: row["symbol"] for row in rows}
    return [names[program] for program in ("with_id", "gone", "alive")]


def test_files_outside_the_chroot_give_no_names(guest):
    assert busiest(guest, "-R", guest.root) == ["(no symbols)", "(no symbols)", "work_b"]


def test_the_chroot_in_the_image_path_gives_all_names(guest):
    assert busiest(guest, "-p", guest.results / "jail") == ["work_b"] * 3


def test_each_container_has_its_own_names(guest):
    counts = Report(f"--session-dir={guest.results}/containers").by("symbol")
    shares = [counts.get(name, 0) / sum(counts.values())
              for name in ("in_one", "in_another", "short", "long")]
    assert shares == pytest.approx([0.2, 0.2, 0.2, 0.4], abs=0.04), counts
