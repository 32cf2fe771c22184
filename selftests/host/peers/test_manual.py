# SPDX-License-Identifier: GPL-2.0
"""The manual builds, and the README links to every page of it."""
import re
import subprocess
import sys

from selftests.support.paths import ROOT

MANUAL = ROOT / "Documentation"


def test_sphinx_gives_no_warning(tmp_path):
    done = subprocess.run([sys.executable, "-m", "sphinx", "-q", "-W", "--keep-going",
                           MANUAL, tmp_path], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_readme_links_every_page():
    links = {ROOT / link for link in re.findall(r"\]\((.*?)\)", (ROOT / "README.md").read_text())}
    assert all(link.exists() for link in links)
    assert set(MANUAL.glob("*.rst")) - links == {MANUAL / "index.rst"}
