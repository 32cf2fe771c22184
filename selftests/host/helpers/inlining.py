# SPDX-License-Identifier: GPL-2.0
"""A program of two units with nested inlines, to build with each kind of debug information."""
from selftests.host.helpers.binaries import Binary, frames
from selftests.vm.host import call

SOURCES = {
    "shared.h": """
struct totals { long sum, count, largest, smallest; };
extern volatile struct totals totals;
static inline __attribute__((always_inline)) void innermost(long n) { totals.sum += n * n; }
static inline __attribute__((always_inline)) void in_between(long n)
{
    for (long i = 0; i < n; i++)
        if (totals.count++ % 3)
            innermost(i);
}
""",
    "one.c": """#include "shared.h"
volatile struct totals totals;
void work(long n);
int main(int count, char **words) { in_between(count); work(count); return 0; }
""",
    "two.c": """#include "shared.h"

void work(long n)
{
    in_between(n);
    innermost(n);
}
"""}


def build(folder, *flags, compiler="gcc", name="app"):
    for source, text in SOURCES.items():
        (folder / source).write_text(text)
    call(compiler, "-O2", "-g", *flags, "-c", "one.c", "two.c", cwd=folder)
    call(compiler, "-O2", "-g", "-Wl,--build-id", *flags, "one.o", "two.o", "-o", name, cwd=folder)
    return Binary(folder / name)


def everywhere(binary, **options):
    """A recording with a sample at every byte of both functions."""
    return binary.recording([*binary.functions["main"], *binary.functions["work"]], **options)


def plain_frames(folder, *flags, **options):
    """The frames of the same code when its DWARF is in the program, uncompressed."""
    expected = frames(everywhere(build(folder, *flags, **options)))
    assert {len(stack) for _, stack in expected} == {1, 2, 3}
    return expected
