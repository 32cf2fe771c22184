# SPDX-License-Identifier: GPL-2.0
"""Neither the method nor a program's lack of tables changes the stacks that are found."""
import os
import re
import shutil

import pytest

from selftests.support.stacks import Stacks, root_with_libraries
from selftests.vm.debian import Archive
from selftests.vm.host import cached, call


def percent_whole(stacks):
    own = [stack for stack in stacks.all if not stack.in_kernel]
    assert len(own) >= 400
    return 100 * sum(not stack.cut for stack in own) / len(own)


@pytest.mark.parametrize("program", ["sqlite3", "python3", "bzip2"])
def test_tables_give_as_many_whole_stacks_as_copies(guest, program):
    by_table, by_copy = (percent_whole(Stacks(guest, f"{program}-{method}"))
                         for method in ("table", "stack"))
    print(f"{program}: {by_table:.1f}% whole by table, {by_copy:.1f}% by stack")
    assert by_table >= max(99, by_copy - 0.5)


def test_python_has_the_same_chains_without_its_tables(guest, tmp_path):
    """On ARM, only Debian's separate debug file has unwind tables for Python."""
    if guest.target.isa != "arm":
        pytest.skip("this machine's programs keep their tables")
    python, = guest.root.glob("**/debian/python3.11")
    build_id = re.search(r"Build ID: (\w+)", call("readelf", "-n", python))[1]
    package = cached(f"files/python3.11-dbg-{build_id}",
                     lambda to: Archive("armhf").unpack(["python3.11-dbg"], to))
    debug_file = f"usr/lib/debug/.build-id/{build_id[:2]}/{build_id[2:]}.debug"
    assert ".debug_frame" in call("readelf", "-S", package / debug_file)
    root = shutil.copytree(root_with_libraries(guest), tmp_path / "root", copy_function=os.link)
    (root / debug_file).parent.mkdir(parents=True)
    (root / debug_file).symlink_to(package / debug_file)

    stripped, with_tables = Stacks(guest, "python3-stack"), Stacks(guest, "python3-stack", root)
    # This function is static, so its name shows that the debug file was read.
    assert any(frame.symbol == "run_mod" for stack in with_tables.all for frame in stack.frames)
    different = [(str(one), str(other)) for one, other in zip(stripped.all, with_tables.all)
                 if (one.cut, [frame.ip for frame in one.frames])
                 != (other.cut, [frame.ip for frame in other.frames])]
    assert not different, (len(different), len(stripped.all), different[:3])
