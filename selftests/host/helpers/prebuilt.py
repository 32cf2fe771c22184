# SPDX-License-Identifier: GPL-2.0
"""Gives a copy of the source tree the objects that this tree has compiled already.

make still runs there, and compiles any object whose source or header is missing or newer. So a
test of an archive or a clone finds a lost file, without minutes of compiling. test_deb.py builds
the tools from the archive alone.
"""
import filecmp
import re
import shutil
from pathlib import Path

from selftests.support.paths import BUILD, ROOT
from selftests.vm import product
from selftests.vm.host import files_under

# Without this, kbuild compiles again if a flag differs, as W=1 does in a build made by lint.
KBUILD_SETTINGS = {"KBUILD_NOCMDDEP": "1"}


def copy_objects(built, destination, renamed):
    """Copy objects and make's notes about them, with their times. Programs are linked anew."""
    old_paths = re.compile("|".join(re.escape(str(path)) for path in renamed))
    for path in files_under(built):
        is_note = path.suffix in (".d", ".cmd") or path.name in ("flags", "compat_probes.h")
        if not is_note and (path.suffix != ".o" or path.parent == built):
            continue
        copy = destination / path.relative_to(built)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if is_note:
            copy.write_text(old_paths.sub(lambda old: str(renamed[Path(old[0])]), path.read_text()))
        else:
            shutil.copyfile(path, copy)
        shutil.copystat(path, copy)


def add_native_objects(output, source=ROOT):
    """`output` is the O= of the build, and `source` the tree that it compiles."""
    copy_objects(BUILD / "host", output, {BUILD / "host": output, ROOT: source})


def add_cross_objects(source, target):
    built, output = product.device_tools(target.arch).parent, source / "build" / target.arch.triplet
    copy_objects(built, output, {built: output})


def add_module_objects(source, target):
    built = product.module(target.kernel).parent
    compiled_in = Path((built / "modules.order").read_text().strip()).parent
    copy_objects(built, source, {compiled_in: source})


def backdate_unchanged(clone):
    """git gives each file the time of the clone, which would make every object stale."""
    for path in files_under(clone / "tools", clone / "driver", clone / "arch"):
        ours = ROOT / path.relative_to(clone)
        if ours.exists() and filecmp.cmp(ours, path, shallow=False):
            shutil.copystat(ours, path)
