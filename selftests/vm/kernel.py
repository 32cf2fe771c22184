# SPDX-License-Identifier: GPL-2.0
"""A target's kernel: the image to boot, and the headers to build against."""

import lzma
import struct
import zlib
from pathlib import Path

from . import custom, stock
from .host import BUILD, cached, digest, locked, module_sources, put, refreshed, say
from .targets import Kernel, Target

XZ_MAGIC = b"\xfd7zXZ\0\0"
ARM_TEXT_OFFSET = 0x208000


def build_dir(kernel: Kernel) -> Path:
    """Return what KDIR is for this kernel."""
    return custom.tree(kernel) if kernel.is_custom else stock.headers_in(stock.unpacked(kernel))


def release(kernel: Kernel) -> str:
    if kernel.is_custom:
        return (build_dir(kernel) / "include/config/kernel.release").read_text().strip()
    return build_dir(kernel).name.removeprefix("linux-headers-")


def modules_dir(kernel: Kernel) -> Path:
    if kernel.is_custom:
        return build_dir(kernel)
    return stock.find(kernel, "lib/modules/*", "usr/lib/modules/*")


def image(kernel: Kernel) -> Path:
    if kernel.has_module_built_in:
        return image_with_this_tree(kernel)
    if kernel.is_custom:
        return build_dir(kernel) / custom.IMAGES[kernel.arch.kbuild]
    return stock.find(kernel, "boot/vmlinuz-*", "usr/lib/modules/*/vmlinuz")


def image_with_this_tree(kernel: Kernel) -> Path:
    folder = BUILD / kernel.name / "kernel"
    tree = custom.tree(kernel)

    def build() -> None:
        say("linking the module into the kernel")
        with locked(tree):
            custom.build(kernel, tree)
            put(tree / custom.IMAGES[kernel.arch.kbuild], folder / "image")

    inputs = [*module_sources(), custom.ADD_TO_KERNEL, *sorted(custom.CONFIGS.iterdir())]
    return refreshed(folder, inputs, build) / "image"


def boot_image(target: Target, may_suspend: bool) -> Path:
    """Return the image for QEMU. Decompressing XZ on the host saves seconds on each boot.

    An x86 image in another format keeps its own decompressor, which also randomises addresses.
    So does the image of an x86 guest that may suspend: when the guest wakes, QEMU would load a
    decompressed ELF image again, over the running kernel.
    """
    packed = image(target.kernel)
    if target.arch.kbuild == "arm64":
        return packed  # it is not compressed
    is_xz = "CONFIG_KERNEL_XZ=y" in (build_dir(target.kernel) / ".config").read_text()
    is_arm = target.arch.kbuild == "arm"
    if not is_arm and (may_suspend or not is_xz):
        return packed
    address = target.board.ram_base + ARM_TEXT_OFFSET

    def convert(folder: Path) -> None:
        data = packed.read_bytes()
        if is_xz:
            data = first_xz_stream(data)
        # The decompressed x86 kernel is an ELF file, which QEMU starts at its PVH entry.
        (folder / "image").write_bytes(uimage_header(data, address) + data if is_arm else data)

    version = digest([str(packed), str(packed.stat().st_mtime_ns), str(address)])
    return cached(f"kernels/{target.kernel.name}-plain-{version}", convert) / "image"


def first_xz_stream(data: bytes) -> bytes:
    """Decompress the first valid stream. The magic number also occurs in the decompressor."""
    start = data.index(XZ_MAGIC)
    try:
        return lzma.LZMADecompressor().decompress(data[start:])
    except lzma.LZMAError:
        return first_xz_stream(data[start + 1:])


def uimage_header(payload: bytes, address: int) -> bytes:
    """Return a U-Boot header, which tells QEMU where to load an uncompressed ARM kernel."""
    magic, linux, arm, kernel, uncompressed = 0x27051956, 5, 2, 2, 0

    def header(checksum: int) -> bytes:
        return struct.pack(">7I4B32x", magic, checksum, 0, len(payload), address, address,
                           zlib.crc32(payload), linux, arm, kernel, uncompressed)

    return header(zlib.crc32(header(0)))
