# SPDX-License-Identifier: GPL-2.0
"""Keeps the sanitizer settings of this Python process from reaching the tools that it starts.

A sanitized run preloads the ASan runtime, so that Python can load our library, and turns off leak
detection. The tools have their own runtime linked in, and must be checked for leaks.
"""
import os

import pytest

# In a sanitized run, only this Python needs the runtime preloaded: the tools have their own.
if "libclang_rt.asan" in os.environ.get("LD_PRELOAD", ""):
    del os.environ["LD_PRELOAD"]
    os.environ["ASAN_OPTIONS"] = os.environ["ASAN_OPTIONS"].replace(":detect_leaks=0", "")


def pytest_configure(config):
    config.addinivalue_line("markers", "statistical: it repeats, on many random inputs, code that "
                            "other tests run too. The sanitized run leaves it out")


@pytest.fixture(name="files")
def directory_of_files(tmp_path):
    """A directory for a test's binaries and sources, which assert_archive_agrees() deletes."""
    (tmp_path / "files").mkdir()
    return tmp_path / "files"
