# SPDX-License-Identifier: GPL-2.0
"""After a fallback to another back end, the profile is usable and the report names the change."""
from selftests.support import checks


def test_split(guest):
    checks.check_split(guest.recording("fallback").opreport_rows(), guest.backend)


def test_the_header_names_the_method(guest):
    report = guest.recording("fallback").opreport_text()
    words = {"poll": ("polled", "approximate"), "timer": ("timer", "stands in")}
    assert all(word in report for word in words[guest.backend]), report
