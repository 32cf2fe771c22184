# SPDX-License-Identifier: GPL-2.0
"""make check-ports: the builds for other machines and kernels that no guest makes.

The packages are cross-built against Debian's libraries, unpacked in the cache, and the reporting
tools from them run under qemu-user. None of this needs root.
"""
import re
import subprocess

import pytest

from selftests.host.helpers.installed import COMMANDS, files, unpacked_source
from selftests.host.helpers.public import PUBLIC, needs_public
from selftests.support.paths import HOST_BIN, ROOT
from selftests.vm import product
from selftests.vm.debian import Archive
from selftests.vm.host import cached, call, digest, install
from selftests.vm.targets import AMD64, ARM64, ARMHF, OLDEST_SUITE, Kernel

LIBRARIES = re.findall(r"^z?lib\S+-dev$", (ROOT / "tools/host/packages").read_text(), re.M)
EMULATORS = {ARM64: "qemu-aarch64", ARMHF: "qemu-arm"}


@pytest.fixture(scope="module", params=EMULATORS, ids=lambda arch: arch.debian)
def arch(request):
    install(*request.param.compiler_packages)
    return request.param


@pytest.fixture(scope="module")
def system(arch):
    def fetch(folder):
        Archive(arch.debian).unpack(LIBRARIES, folder, with_dependencies=True)
        for link in folder.rglob("*"):
            if link.is_symlink() and link.readlink().is_absolute():
                way_up = "../" * (len(link.relative_to(folder).parts) - 1)
                relative = f"{way_up}{link.readlink().relative_to('/')}"
                link.unlink()
                link.symlink_to(relative)

    return cached(f"files/{arch.debian}-libraries-{digest(LIBRARIES)}", fetch)


@pytest.fixture(scope="module")
def packaged(arch, system, tmp_path_factory):
    """Return the directory in which the packages for that architecture are unpacked."""
    scratch = tmp_path_factory.mktemp(arch.debian)
    source = unpacked_source(scratch)
    folders = [system / base / arch.triplet for base in ("lib", "usr/lib")]
    # dpkg does not know these libraries, so it is told which packages they belong to.
    (source / "tools/packaging/debian/shlibs.local").write_text("".join(
        "{0} {1} {0}{1}\n".format(*found.groups()) for folder in folders
        for path in folder.iterdir() if (found := re.fullmatch(r"(.*)\.so\.(\d+)", path.name))))
    log = call("sh", "-c", f"make deb DEB_OPTIONS='--host-arch={arch.debian} -d' 2>&1", cwd=source,
               DEB_BUILD_OPTIONS="noautodbgsym", LD_LIBRARY_PATH=":".join(map(str, folders)),
               DEB_CPPFLAGS_APPEND=f"-isystem {system}/usr/include",
               DEB_LDFLAGS_APPEND=f"--sysroot={system} " + " ".join(
                   f"-L{folder} -Wl,-rpath-link,{folder}" for folder in folders))
    assert not re.findall(r".*\.[ch]:\d+:\d+: warning.*", log)
    packages = sorted(source.glob("build/deb/*.deb"))
    assert [package.stem.rpartition("_")[2] for package in packages] == [
        arch.debian, "all", arch.debian]
    for package in packages:
        call("dpkg-deb", "--extract", package, scratch / "root")
    return scratch / "root"


@pytest.fixture(scope="module")
def emulated(arch, system, packaged):
    return lambda name: [EMULATORS[arch], "-L", system, packaged / "usr/bin" / name]


def test_every_command_runs(packaged, emulated):
    assert files(packaged / "usr/bin") == COMMANDS
    for name in COMMANDS:
        assert call(*emulated(name), "--version").startswith(f"{name} ")


@needs_public
@pytest.mark.parametrize("options", ["--symbols --format=csv", "--format=folded"])
@pytest.mark.parametrize("recording", sorted(PUBLIC.glob("*.data")), ids=lambda path: path.name)
def test_reports_equal_this_machines(emulated, recording, options, tmp_path):
    def report(*program):
        done = subprocess.run([*program, *options.split(), f"--input={recording}",
                               f"--root={tmp_path}"], capture_output=True)
        return done.returncode, done.stdout, b"holds no samples" in done.stderr

    ours = report(HOST_BIN / "opreport")
    status, output, is_empty = ours
    assert is_empty or (status == 0 and output)
    assert report(*emulated("opreport")) == ours


@pytest.mark.parametrize("kernel", [Kernel(AMD64, "amd64", OLDEST_SUITE),
                                    Kernel(ARM64, "arm64", OLDEST_SUITE)], ids=lambda k: k.name)
def test_the_module_builds_for_the_oldest_kernel(kernel, tmp_path):
    install(*kernel.arch.compiler_packages)
    product.link_module_sources(tmp_path)
    log = call("sh", "-c", '"$@" 2>&1', "sh", *product.kbuild_command(kernel, tmp_path), "modules")
    assert "warning" not in log.lower(), log
    assert "vermagic=5.10." in call("strings", tmp_path / "oprofile.ko")


def test_the_device_tools_build_with_the_oldest_kernels_headers(tmp_path):
    headers = cached(f"files/{OLDEST_SUITE}-arm64-headers",
                     lambda to: Archive("arm64", OLDEST_SUITE).unpack(["linux-libc-dev"], to))
    call("make", "-C", ROOT / "tools/device", f"O={tmp_path}", f"CC={ARM64.cc}", CFLAGS="-Werror",
         CPPFLAGS=f"-isystem {headers}/usr/include -isystem {headers}/usr/include/{ARM64.triplet}")
    assert call("qemu-aarch64", tmp_path / "bin/operf", "--version").startswith("operf ")
