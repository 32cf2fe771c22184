# SPDX-License-Identifier: GPL-2.0
"""The paths that tests use, in the tree and beside it."""
import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SELFTESTS = ROOT / "selftests"
BUILD = ROOT / "build"
# HOST_BUILD names another build of the tools, such as the sanitized one.
HOST_BUILD = ROOT / (os.environ.get("HOST_BUILD") or "build/host")
HOST_BIN = HOST_BUILD / "bin"
SANITIZED = BUILD / "sanitized"
COMPAT_DIR = (ROOT / (os.environ.get("COMPAT_DIR") or "../shared")).resolve()

# A guest's working directory, relative to its root.
GUEST_DIR = "mnt/host"
