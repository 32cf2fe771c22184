# SPDX-License-Identifier: GPL-2.0
"""make check-readme: runs the README's first commands on a system with only git, make and sudo."""
import os

import pytest

from selftests.install import pages
from selftests.install.system import USER, copy_of, pristine
from selftests.vm.host import call


@pytest.mark.parametrize("user", [USER, "root"])
def test_demo_and_tests_pass_as(user):
    with copy_of(pristine(["git", "make", "sudo"], {})) as system:
        system.add_user()
        for emulator in os.environ.get("EMULATORS", "").split():
            cache = system.home(user) / ".cache/oprofilefs/qemu"
            cache.mkdir(parents=True, exist_ok=True)
            call("cp", "-R", emulator, cache)
        system.clone(user)
        for line in pages.commands("newcomer"):
            system.type_in(user, line)
        assert "BZ2_compressBlock" in (system.checkout(user) / "build/demo/flame.html").read_text()
