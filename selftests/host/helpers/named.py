# SPDX-License-Identifier: GPL-2.0
"""Writes recordings from stacks of function names. A JIT's map file supplies the symbols."""
from selftests.host.helpers.synthetic import CHAIN, USER, Recording

PID, CODE, SIZE = 5, 0x1000, 0x10
CONTEXT_USER = 2**64 - 512
USER_CHAIN_CUT = 0x800
MARKUP = "</script><img src=x onerror=\"document.title='hit'\">&amp;"


class Named(Recording):
    def __init__(self, app="app", fields=0):
        super().__init__(CHAIN | fields)
        self.names = []
        self.comm(PID, app)
        self.mmap(PID, CODE, 0x10000, "//anon")

    def stack(self, count, *outermost_first, cut=False, period=None, **options):
        """A period needs PERIOD among the recording's fields."""
        self.names += [name for name in dict.fromkeys(outermost_first) if name not in self.names]
        chain = [CODE + SIZE * self.names.index(name) + 4 for name in reversed(outermost_first)]
        for _ in range(count):
            self.sample(PID, chain[0], *([period] if period else []),
                        len(chain) + 1, CONTEXT_USER, *chain,
                        mode=USER | USER_CHAIN_CUT * cut, **options)
        return self

    def save(self, session, name="current"):
        """Write the recording as a session, and return the opreport option that reads it."""
        folder = session / "samples" / name
        folder.mkdir(parents=True)
        (folder / "perf.data").write_bytes(self.data)
        (folder / f"perf-{PID}.map").write_text("".join(
            f"{CODE + SIZE * i:x} {SIZE:x} {name}\n" for i, name in enumerate(self.names)))
        return f"--input={folder}/perf.data"


def call_tree(app="app", leaf="leaf"):
    """Return a recording of ten samples, with a recursion and a truncated stack."""
    return (Named(app).stack(4, "main", "walk", "walk", "walk", leaf).stack(3, "main", leaf)
            .stack(2, "main", "walk").stack(1, "lost", cut=True))
