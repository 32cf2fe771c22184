# SPDX-License-Identifier: GPL-2.0
"""operf with no sizes given, on a busy board with 64 MB, 4 CPUs and its root in RAM."""
import shutil
from pathlib import Path

import pytest

from selftests.support.paths import SELFTESTS
from selftests.support.readers import opreport_rows, opreport_text, perf_rows
from selftests.vm.host import call


@pytest.mark.parametrize("options, least_samples", ids=["defaults", "copies"],
                         argvalues=[("", 500), ("--unwind=stack -e CPU_CYCLES", 20)])
def test_operf_gives_way_to_the_application(guest, tmp_path, options, least_samples):
    """Stack copies fill the memory far faster than the defaults do."""
    shutil.copy(Path(__file__).with_name("small_board.sh"), tmp_path)
    call(SELFTESTS / "vm/run", "--target", guest.target.name, "--memory", "64", "--cpus", "4",
         "--icount=1", "--dir", tmp_path, "--", "sh", "small_board.sh", *options.split())

    assert "No memory left" in (tmp_path / "log").read_text()
    assert (tmp_path / "status").read_text() == "1\n"
    assert int((tmp_path / "free").read_text()) > 1800
    assert "oom" not in (tmp_path / "kernel.log").read_text().lower()
    path = tmp_path / "oprofile_data/samples/current/perf.data"
    samples = sum(row.samples for row in opreport_rows(path, tmp_path))
    assert sum(row.samples for row in perf_rows(path, tmp_path)) == samples > least_samples
    assert "KiB of memory to other programs" in opreport_text(path, tmp_path)
