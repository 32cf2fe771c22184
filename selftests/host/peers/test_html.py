# SPDX-License-Identifier: GPL-2.0
"""Tests the HTML report in headless Chromium, with function and process names that hold markup."""
import json
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from selftests.host.helpers.named import MARKUP, call_tree
from selftests.host.helpers.reporting import OPREPORT
from selftests.vm.host import call

APP = "<img src=y>"
IMAGE = "anon (tgid:5)"


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder, recording = tmp_path_factory.mktemp("html"), call_tree(APP, MARKUP)
    recording.event(2, "<img src=z>", 500)
    page = call(OPREPORT, "--format=html", recording.stack(1, "main", event=2).save(folder))
    script = Path(__file__).with_name("use_page.js").read_text()
    (folder / "page.html").write_text(f"{page}<script>{script}</script>")
    # No name resolves, so the browser can reach no network.
    document = call("timeout", "300", "chromium", "--headless", "--no-sandbox", "--disable-gpu",
                    "--disable-dev-shm-usage", "--disable-background-networking",
                    "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
                    f"--user-data-dir={folder}/browser", "--window-size=1200,800",
                    "--dump-dom", (folder / "page.html").as_uri())
    return json.loads(unquote(re.search(r'data-seen="([^"]*)"', document)[1]))


def test_markup_stays_text(seen):
    assert (seen["title"], seen["images"]) == (f"{APP} - opreport", 0)


def test_frames_are_as_wide_as_their_shares(seen):
    assert sorted(seen["frames"]) == sorted([
        ["all", 100], [APP, 100], ["main", 90], ["walk", 60], ["walk", 40], ["walk", 40],
        [MARKUP, 40], [MARKUP, 30], ["[cut]", 10], ["lost", 10]])
    assert seen["cut"] == [["[cut]", 10]]
    assert [MARKUP, 70] in seen["inverted"]


def test_zoom(seen):
    assert seen["zoomed"] == [["walk", 100], ["walk", 67], ["walk", 67], [MARKUP, 67]]
    assert seen["reset"] == seen["frames"]


def test_search_counts_a_recursion_once(seen):
    assert seen["searches"] == [["60.00% matched", 3, 1], ["0.00% matched", 0, 0],
                                ["100.00% matched", 3, 1], ["", 0, 4]]


def test_table(seen):
    assert seen["table"] == [["70.00%", "70.00%", "7", MARKUP, IMAGE],
                             ["20.00%", "60.00%", "2", "walk", IMAGE],
                             ["10.00%", "10.00%", "1", "lost", IMAGE],
                             ["0.00%", "90.00%", "0", "main", IMAGE]]
    assert seen["byTotal"] == ["main", MARKUP, "walk", "lost"] == seen["byTotalAgain"][::-1]
    assert seen["secondEvent"] == [["100.00%", "100.00%", "1", "main", IMAGE]]
