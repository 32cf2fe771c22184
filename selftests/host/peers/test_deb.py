# SPDX-License-Identifier: GPL-2.0
"""Tests "make deb", which builds from the source archive. Packages are unpacked, not installed."""
import pytest

from selftests.host.helpers.installed import check_commands, check_reports, files
from selftests.support.paths import BUILD, ROOT
from selftests.vm import product
from selftests.vm.host import call


@pytest.fixture(scope="module")
def packages():
    call("make", "deb", cwd=ROOT, DEB_BUILD_OPTIONS="noopt noautodbgsym parallel=1")
    return sorted(BUILD.glob("deb/*.deb"))


@pytest.fixture(scope="module")
def root(packages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("root")
    for package in packages:
        call("dpkg-deb", "--extract", package, folder)
    return folder


def test_lintian_finds_no_error(packages):
    assert [package.name.split("_")[0] for package in packages] == [
        "libsimpleperf-report", "oprofilefs-dkms", "oprofilefs-tools"]
    call("lintian", "--fail-on=error", *packages)


def test_tools_and_library_work_without_their_source(root, tmp_path):
    assert not [path for path in (BUILD / "deb").iterdir() if path.is_dir()]
    check_commands(root / "usr")
    check_reports(root / "usr", next(root.glob("usr/lib/*-linux-*")), tmp_path)


def test_dkms_has_what_the_guests_module_is_built_from(root):
    source = next(root.glob("usr/src/oprofilefs-*"))
    wanted = {str(path.relative_to(ROOT)) for path in product.module_sources()}
    assert set(files(source)) == wanted | {"dkms.conf"}
    settings = call("bash", "-c", ". ./dkms.conf; echo $PACKAGE_NAME-$PACKAGE_VERSION "
                    "${BUILT_MODULE_NAME[0]}", cwd=source)
    assert settings.split() == [source.name, "oprofile"]


def test_initramfs_is_rebuilt_with_the_hook(packages, root):
    for script in ("hooks/oprofilefs", "scripts/init-top/oprofilefs"):
        assert call(root / "usr/share/initramfs-tools" / script, "prereqs") == ""
    assert "update-initramfs" in call("dpkg-deb", "--info", packages[1], "triggers")
