# SPDX-License-Identifier: GPL-2.0
"""Drives the drop-in library through the Android NDK's own wrapper, and through our module."""
import contextlib
import importlib
import sys

import pytest

from selftests.support.paths import COMPAT_DIR, HOST_BUILD, ROOT

LIBRARY = HOST_BUILD / "lib/libsimpleperf_report.so"
RECORDINGS = COMPAT_DIR / "recordings"


def import_from(folder, name):
    sys.path.insert(0, str(folder))
    try:
        return importlib.import_module(name)
    finally:
        sys.path.pop(0)


own_module = import_from(ROOT / "tools/simpleperf", "simpleperf_report")


@contextlib.contextmanager
def ndk_wrapper(path):
    if not (COMPAT_DIR / "clients/simpleperf_report_lib.py").exists():
        pytest.skip(f"the NDK's wrapper is not in {COMPAT_DIR}; set COMPAT_DIR")
    lib = import_from(COMPAT_DIR / "clients", "simpleperf_report_lib").ReportLib(str(LIBRARY))
    lib.SetRecordFile(str(path))
    yield lib
    lib.Close()


def each_sample(lib):
    """Yield each sample, with its event's name and its symbols from the leaf outwards."""
    while sample := lib.GetNextSample():
        callers = [entry.symbol for entry in lib.GetCallChainOfCurrentSample().entries]
        yield (sample, lib.GetEventOfCurrentSample().name,
               [lib.GetSymbolOfCurrentSample(), *callers])
