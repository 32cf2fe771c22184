# SPDX-License-Identifier: GPL-2.0
"""Tests the other builds of the host tools: without libipt, and with sanitizers."""
import subprocess

import pytest

from selftests.host.helpers import prebuilt
from selftests.host.helpers.containers import records
from selftests.host.helpers.synthetic import Recording
from selftests.runner.sanitized import run_sanitized
from selftests.support.build import SANITIZER_FLAGS
from selftests.support.paths import ROOT
from selftests.vm.host import call


def test_without_libipt_only_bundles_are_refused(tmp_path):
    (tmp_path / "intel-pt.h").write_text("#error This machine has no libipt.\n")
    prebuilt.add_native_objects(tmp_path)
    # make does not track system headers, so name the files that include this one.
    users = call("grep", "-rl", "include <intel-pt.h>", ROOT / "tools").split()
    call("make", "-C", ROOT / "tools/host", f"O={tmp_path}",
         *(f"--assume-new={path}" for path in users), CPATH=tmp_path)
    built = [*tmp_path.glob("bin/*"), *tmp_path.glob("lib/*")]
    assert len(built) == 5 and "libipt.so" not in call("readelf", "-d", *built)
    (tmp_path / "perf.data").write_bytes(Recording().data + records())
    assert "3 100.000 app" in call("bin/opreport", "--input=perf.data", cwd=tmp_path)
    (tmp_path / "trace.json").write_text("{}")
    result = subprocess.run([tmp_path / "bin/optrace", "dump", "info", "--input", tmp_path],
                            capture_output=True, text=True)
    assert result.returncode == 1 and "built without libipt" in result.stderr


@pytest.mark.parametrize("fault, report", [
    ("free(p); return *p;", "heap-use-after-free"), ("p = 0; return 0;", "leaked"),
    ("return 1 << (argc + 40);", "shift exponent")])
def test_a_report_fails_a_sanitized_test_that_passed(tmp_path, fault, report):
    call("clang", *SANITIZER_FLAGS.split(), "-xc", "-", "-o", tmp_path / "faulty", stdin=(
        "#include <stdlib.h>\nchar *volatile p;\n"
        f"int main(int argc, char **argv) {{ p = malloc(8); {fault} }}"))
    (tmp_path / "test_it.py").write_text(
        f"import os\ndef test_it(): os.system('{tmp_path}/faulty')")
    passed, failed = run_sanitized("it", tmp_path / "test_it.py", tmp_path)
    assert (passed.outcome, failed.outcome) == ("passed", "failed") and report in failed.detail
