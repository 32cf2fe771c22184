# SPDX-License-Identifier: GPL-2.0
"""Copies the directory of --dir to the guest and back, as tar archives."""

import io
import os
import shutil
import stat
import tarfile
from pathlib import Path
from typing import IO

from .host import HarnessError

GUEST_FOLDER = "mnt/host"


def pack(archive: IO[bytes], script: str, folder: Path | None, overlays: list[Path]) -> set[str]:
    """Write what the guest unpacks in /, and return the names sent from folder."""
    sent = set()

    def as_root(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = "root"
        if member.name.startswith(f"{GUEST_FOLDER}/"):
            sent.add(member.name.removeprefix(f"{GUEST_FOLDER}/"))
        return member

    with tarfile.open(fileobj=archive, mode="w", format=tarfile.GNU_FORMAT) as tar:
        command = tarfile.TarInfo("etc/command")
        command.size = len(os.fsencode(script))
        tar.addfile(command, io.BytesIO(os.fsencode(script)))
        for overlay in overlays:
            for entry in overlay.iterdir():
                tar.add(entry, entry.name, filter=as_root)
        if folder:
            tar.add(folder, GUEST_FOLDER, filter=as_root)
    archive.seek(0)
    return sent


def unpack(archive: IO[bytes], folder: Path, sent: set[str]) -> None:
    """Update folder to match the guest's copy. Unchanged files keep their timestamps."""
    archive.seek(0)
    with tarfile.open(fileobj=archive) as tar:
        members = {os.path.normpath(member.name): member for member in tar}
        members.pop(".", None)
        for name, member in members.items():
            path = folder / name
            if not path.parent.resolve().is_relative_to(folder) or ".." in path.parts:
                raise HarnessError(f"the guest sent back {name!r}, which is outside {folder}")
            restore(tar, member, path)
    # Set the directories' modes last, since a read-only one could not have been filled.
    for name, member in reversed(members.items()):
        if member.isdir():
            (folder / name).chmod(member.mode & 0o777)
    for name in sent - members.keys():
        parent = members.get(os.path.dirname(name))
        if "/" not in name or parent and parent.isdir():
            remove(folder / name)


def restore(tar: tarfile.TarFile, member: tarfile.TarInfo, path: Path) -> None:
    if member.isdir():
        if not is_kind(path, stat.S_IFDIR):
            remove(path)
            path.mkdir()
        path.chmod(0o700)
    elif member.issym():
        if not path.is_symlink() or os.readlink(path) != member.linkname:
            remove(path)
            path.symlink_to(member.linkname)
    elif member.isfifo():
        remove(path)
        os.mkfifo(path, member.mode & 0o777)
    elif content := tar.extractfile(member):
        data = content.read()
        if not is_kind(path, stat.S_IFREG) or path.read_bytes() != data:
            remove(path)
            path.touch(0o600)
            path.write_bytes(data)
        path.chmod(member.mode & 0o777)


def is_kind(path: Path, kind: int) -> bool:
    return os.path.lexists(path) and stat.S_IFMT(path.lstat().st_mode) == kind


def remove(path: Path) -> None:
    if is_kind(path, stat.S_IFDIR):
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
