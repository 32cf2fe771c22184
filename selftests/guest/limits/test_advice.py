# SPDX-License-Identifier: GPL-2.0
"""Throttling pauses for as long as operf and the report say."""
import re
import struct

import pytest

from selftests.support.stream import THROTTLE, UNTHROTTLE


@pytest.mark.parametrize("name", ["flat", "deep"])
def test_the_pauses_are_as_long_as_stated(guest, name):
    recording = guest.recording(name)
    starts, ends = ([struct.unpack_from("<Q16xI", record.body)
                     for record in recording.stream.of_type(kind)]
                    for kind in (THROTTLE, UNTHROTTLE))
    assert ends
    for (start, pause_us), (end, _) in zip(starts, ends):
        assert (end - start) / 1000 == pytest.approx(pause_us, abs=500)
    sentence = re.search("Sampling paused for ([0-9]+) ms.*", recording.output)
    assert int(sentence[1]) == pytest.approx(sum(pause for _, pause in starts) / 1000, abs=1)
    assert sentence[0] in recording.opreport_text()
