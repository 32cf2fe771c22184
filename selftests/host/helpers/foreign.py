# SPDX-License-Identifier: GPL-2.0
"""Writes recordings as perf would, with kinds of events and fields that the module never has."""
from selftests.host.helpers.synthetic import Recording, padded


class Foreign(Recording):
    def __init__(self, fields=0, kind=0, config=0, precise=0, branches=0):
        self.attr = kind, config, 1 << 18 | precise << 15, branches
        super().__init__(fields)

    def note(self, text):
        """Only the module and its recorder write notes."""

    def event(self, number, name, period, size=96):
        kind, config, flags, branches = self.attr
        self.add(64, self.pack("IIQQQQQ24xQ16xQ", kind, size, config, period, self.fields, 0, flags,
                               branches, number))
        self.add(78, self.pack("QQ", 2, number) + padded(name))
