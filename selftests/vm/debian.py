# SPDX-License-Identifier: GPL-2.0
"""Fetches Debian's packages for any architecture, without root, using apt with its own state."""

import re
import time
from pathlib import Path

from .host import CACHE, HarnessError, call, locked, say

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
LISTS_LIFETIME_SECONDS = 3600


def mirrors(suite: str) -> list[str]:
    """Return "URI SUITE" for a suite and its security updates, from this machine's own sources."""
    listing = call("apt-get", "indextargets", "--no-release-info", "--format",
                   "$(REPO_URI) $(RELEASE)", "Identifier: Packages", "Component: main")
    known = {release: uri for uri, release in map(str.split, reversed(listing.splitlines()))}
    main = known.get(suite) or known.get("bookworm")
    if not main:
        raise HarnessError("apt has no source for Debian 12 (bookworm); add one")
    security = f"{suite}-security"
    return [f"{main} {suite}"] + ([f"{known[security]} {security}"] if security in known else [])


class Archive:
    """One Debian suite for one architecture. apt treats it as a system with nothing installed."""

    def __init__(self, arch: str, suite: str = "bookworm") -> None:
        self.arch = arch
        self.suite = suite
        self.state = CACHE / "apt" / f"{suite}-{arch}"

    def search(self, pattern: str) -> list[str]:
        listing = self._apt("apt-cache", "search", "--names-only", pattern)
        return [line.split()[0] for line in listing.splitlines()]

    def reached(self, package: str, pattern: str) -> set[str]:
        """Return a package and, recursively, those of its dependencies that match pattern."""
        direct = re.findall(r"^ +Depends: (\S+)$", self._apt("apt-cache", "depends", package), re.M)
        return {package}.union(*(self.reached(name, pattern) for name in direct
                                 if re.match(pattern, name)))

    def unpack(self, packages: list[str], folder: Path, with_dependencies: bool = False) -> None:
        say(f"downloading {', '.join(packages)} for {self.arch}")
        if with_dependencies:
            plan = self._apt("apt-get", "install", "--simulate", "--no-install-recommends",
                             *packages)
            packages = re.findall(r"^Inst (\S+)", plan, re.M)
        self._apt("apt-get", "download", *packages, cwd=folder)
        for deb in list(folder.glob("*.deb")):
            call("dpkg-deb", "--extract", deb, folder)
            deb.unlink()

    def unpack_source(self, package: str, folder: Path) -> None:
        """Leave a source package, with Debian's patches applied, in folder/source."""
        say(f"downloading the source of {package}")
        self._apt("apt-get", "source", "--download-only", "--only-source", package, cwd=folder)
        downloads = list(folder.iterdir())
        call("dpkg-source", "--extract", next(folder.glob("*.dsc")), "source", cwd=folder)
        for download in downloads:
            download.unlink()

    def _apt(self, program: str, *arguments: str, cwd: Path | None = None) -> str:
        settings = {
            "Dir::Etc::SourceList": self.state / "sources.list",
            "Dir::Etc::SourceParts": "-",
            "Dir::Etc::Preferences": "-",
            "Dir::Etc::PreferencesParts": self.state / "preferences.d",
            "Dir::State": self.state,
            "Dir::State::status": self.state / "status",
            "Dir::Cache": self.state,
            "Dir::Cache::pkgcache": "pkgcache.bin",
            "APT::Architecture": self.arch,
            "APT::Architectures": self.arch,
            "Acquire::Languages": "none",
            "Acquire::Retries": "3",
        }
        options = [f"-o{name}={value}" for name, value in settings.items()]
        with locked(self.state):
            self._update(options)
            return call(program, *options, *arguments, cwd=cwd)

    def _update(self, options: list[str]) -> None:
        """Update old package lists: they may name files that a point release has removed."""
        stamp = self.state / "updated"
        if stamp.exists() and time.time() - stamp.stat().st_mtime < LISTS_LIFETIME_SECONDS:
            return
        for folder in ("lists/partial", "archives/partial", "preferences.d"):
            (self.state / folder).mkdir(parents=True, exist_ok=True)
        (self.state / "status").touch()
        (self.state / "sources.list").write_text("".join(
            f"{kind} [signed-by={KEYRING}] {mirror} main\n"
            for mirror in mirrors(self.suite) for kind in ("deb", "deb-src")))
        # Disable this machine's apt hooks: they are meant for its own lists, and most need root.
        no_hooks = self.state / "no-hooks.conf"
        no_hooks.write_text("#clear APT::Update;\n")
        call("apt-get", "-c", no_hooks, *options, "--error-on=any", "update")
        stamp.touch()


def host_archive(suite: str = "bookworm") -> Archive:
    return Archive(call("dpkg", "--print-architecture").strip(), suite)
