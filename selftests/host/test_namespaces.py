# SPDX-License-Identifier: GPL-2.0
"""The module links against Android kernels, which export file functions in a namespace."""
import re
import shutil
import subprocess

import pytest

from selftests.vm import kernel, product
from selftests.vm.targets import TARGETS

KERNEL = TARGETS["armv7"].kernel


@pytest.mark.parametrize("namespace, links", [
    ("VFS_internal_I_am_really_a_filesystem_and_am_NOT_a_driver", True),
    ("ANDROID_GKI_VFS_EXPORT_ONLY", True),
    ("ANOTHER_NAMESPACE", False)])
def test_modpost(tmp_path, namespace, links):
    headers = kernel.build_dir(KERNEL)
    symbols, changed = re.subn(r"^(\w+\t(?:kernel_read|filp_close)\t.*\t)$", rf"\g<1>{namespace}",
                               (headers / "Module.symvers").read_text(), flags=re.M)
    assert changed == 2
    (tmp_path / "symbols").write_text(symbols)
    shutil.copy(product.module(KERNEL).with_suffix(".o"), tmp_path)
    # modpost reads the versions of a module's own exports from the objects listed here.
    (tmp_path / "oprofile.mod").write_text("")
    done = subprocess.run([headers / "scripts/mod/modpost", "-e", "-i", "symbols", "oprofile.o"],
                          cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode == 0) == links, done.stderr
    assert ("does not import it" in done.stderr) != links
