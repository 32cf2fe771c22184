# SPDX-License-Identifier: GPL-2.0
"""Makes new Debian 12 systems in folders, and runs commands in them. Both need root."""

import contextlib
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from selftests.vm.debian import mirrors
from selftests.vm.host import TREE, cached, call, digest, say

ENTER = Path(__file__).with_name("enter-root")
USER = "user"
# Copied from this machine, so that a new system reaches the package mirror in the same way.
APT_SETTINGS = ["Acquire::http", "Acquire::https", "Acquire::Check-Date",
                "Acquire::Check-Valid-Until"]
NETWORK_FILES = ["etc/hosts", "etc/resolv.conf"]


@dataclass
class System:
    root: Path

    def write(self, name: str, text: str, mode: int = 0o644) -> None:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(mode)

    def call(self, *command: str | Path) -> str:
        return call(ENTER, self.root, *command)

    def add_user(self) -> None:
        self.call("useradd", "--create-home", "--shell=/bin/bash", USER)
        self.write(f"etc/sudoers.d/{USER}", f"{USER} ALL=(ALL) NOPASSWD: ALL\n", 0o440)

    def home(self, user: str) -> Path:
        return self.root / ("root" if user == "root" else f"home/{user}")

    def checkout(self, user: str) -> Path:
        return self.home(user) / "oprofilefs"

    def give_to(self, user: str) -> None:
        self.call("chown", "-R", f"{user}:", self.home(user).relative_to(self.root))

    def clone(self, user: str) -> None:
        """Clone the last commit into the user's home."""
        call("git", "clone", "--quiet", "--depth=1", f"file://{TREE}", self.checkout(user))
        self.give_to(user)

    def type_in(self, user: str, line: str) -> None:
        """Run a line in the checkout, from a login shell. Its output goes to our own."""
        print(f"\n{user}$ {line}", flush=True)
        subprocess.run([ENTER, self.root, *login(user, line)], stdin=subprocess.DEVNULL, check=True)


def login(user: str, script: str) -> list[str]:
    return ["runuser", "--login", user, "--command",
            f"cd oprofilefs && bash -ec {shlex.quote(script)}"]


def pristine(packages: list[str], settings: dict[str, str]) -> Path:
    """Return a cached root with apt and the packages. settings are files to write first."""

    def fill(folder: Path) -> None:
        say(f"making a Debian 12 system with {', '.join(packages)}")
        for name, text in settings.items():
            System(folder / "settings").write(name, text)
        (folder / "settings").mkdir(exist_ok=True)
        (folder / "apt.conf").write_text(call("apt-config", "dump", "--no-empty", *APT_SETTINGS))
        call("mmdebstrap", "--mode=root", "--variant=minbase", f"--include={','.join(packages)}",
             "--aptopt=apt.conf", '--essential-hook=cp -R settings/. "$1"', "bookworm", "root",
             *(f"deb {mirror} main" for mirror in mirrors("bookworm")), cwd=folder)

    return cached(f"systems/{digest([*packages, str(settings)])}", fill) / "root"


@contextlib.contextmanager
def copy_of(root: Path) -> Iterator[System]:
    # Use /var/tmp, since /tmp may be small, or mounted nodev.
    with tempfile.TemporaryDirectory(prefix="oprofilefs-system-", dir="/var/tmp") as folder:
        system = System(Path(folder, "root"))
        call("cp", "-a", root, system.root)
        for name in NETWORK_FILES:
            (system.root / name).unlink(missing_ok=True)
            shutil.copy(Path("/", name), system.root / name)
        yield system
