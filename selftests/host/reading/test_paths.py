# SPDX-License-Identifier: GPL-2.0
"""A recording can be named by its file or by any directory above it, in every place for one."""
import pytest

from selftests.host.helpers.named import Named, call_tree
from selftests.host.helpers.reporting import Report, opreport
from selftests.host.helpers.tracing import optrace

PATHS = ["run", "run/", "run/samples", "run/samples/current", "run/samples/current/perf.data"]


@pytest.fixture(autouse=True)
def session(tmp_path, monkeypatch):
    call_tree().save(tmp_path / "run")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("place", ["--input=", "--session-dir=", "input:", ""])
@pytest.mark.parametrize("path", [f"./{path}" for path in PATHS])
def test_every_path_in_every_place(place, path):
    assert Report(place + path).by("symbol") == {"leaf": 7, "walk": 2, "lost": 1}
    if place != "input:":
        assert optrace("dump", "samples", place + path, 5).stdout.count(" leaf+") == 7


def test_bare_files_of_any_name_are_compared(tmp_path):
    for name, count in ("before", 3), ("after", 5):
        (tmp_path / name).write_bytes(Named().stack(count, "main").data)
    assert Report("before", "after").by("app") == {"app": 8}
    bare = opreport("{", "before", "}", "{", "after", "}")
    assert bare.returncode == 0
    assert bare.stdout == opreport("{", "input:before", "}", "{", "input:after", "}").stdout


def test_an_image_may_have_the_name_of_a_session(tmp_path):
    Named("run").stack(2, "main").save(tmp_path / "oprofile_data")
    assert Report("run").by("app") == Report("--input=oprofile_data", "run").by("app") == {"run": 2}
    assert Report("oprofile_data").by("app") == {"run": 2}
