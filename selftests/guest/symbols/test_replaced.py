# SPDX-License-Identifier: GPL-2.0
"""A stripped library gets its names from the host's copy, and never from another build's."""
import shutil

import pytest

from selftests.host.helpers.reporting import Report


def report_on(guest, folder, build, *supplied, flag="-p"):
    for name in supplied:
        place = folder / name if len(supplied) > 1 else folder
        place.mkdir(exist_ok=True)
        shutil.copy(guest.workloads.parent / "symbols" / f"{name}.so", place / "libwork.so")
    pid = (guest.results / f"{build}.pid").read_text().strip()
    return Report(flag, folder, "--input", guest.recording("replaced").path, f"tgid:{pid}",
                  "lib-image:libwork.so")


@pytest.mark.parametrize("build", ["first", "second"])
def test_each_build_gets_its_own_names(guest, tmp_path, build):
    counts = report_on(guest, tmp_path, build, "first", "second").by("symbol")
    assert counts[f"{build}_work"] > 0.7 * sum(counts.values())


@pytest.mark.parametrize("flag", ["-p", "-R"])
def test_another_build_is_flagged_and_not_used(guest, tmp_path, flag):
    assert "first_work" in report_on(guest, tmp_path, "first", "first", flag=flag).by("symbol")
    wrong = report_on(guest, tmp_path, "second", "first", flag=flag)
    assert list(wrong.by("symbol")) == ["(no symbols)"] and "build id mismatch" in wrong.warnings
