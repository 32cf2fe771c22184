# SPDX-License-Identifier: GPL-2.0
"""Checks the screens that optop drew for screen.sh."""
import re

import pytest


@pytest.fixture(scope="module")
def screens(guest):
    output = (guest.results / "keys.screen").read_bytes().decode()
    drawn = re.findall(r"\x1b\[H(.*?)\x1b\[J", output, re.S)
    assert output.rindex("\x1b[?25h") > output.rindex("\x1b[J")
    return [re.sub(r"\x1b\[(7?m|K)", "", screen).split("\r\n") for screen in drawn]


def rows(screens, title):
    screen = next(screen for screen in screens if screen[1].startswith(title))
    return [line.split() for line in screen if "%" in line]


def test_every_screen_fits_80_by_24_and_names_stay_text(screens):
    assert {len(screen) for screen in screens} == {24}
    lines = [line for screen in screens for line in screen]
    assert all(len(line) < 80 and line.isprintable() for line in lines)
    assert any(" ?[2Jx " in line for line in lines)


def test_callers_replace_the_functions(screens):
    assert [row[-1] for row in rows(screens, "Callers of sixty")] == ["calls_twice", "calls_once"]
    assert [row[-1] for row in rows(screens, "Callers of thirty")] == ["main"]


def test_one_process_is_shown_by_share_and_then_by_name(screens):
    by_share = rows(screens, "Process")
    assert [row[2:] for row in by_share] == [["shares", "shares", name]
                                             for name in ("sixty", "thirty", "ten")]
    by_name = rows(screens, f"Process {by_share[0][1]}, by function")
    assert [row[-1] for row in by_name] == ["sixty", "ten", "thirty"]
