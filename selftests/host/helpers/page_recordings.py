# SPDX-License-Identifier: GPL-2.0
"""Recordings with known contents, for the tests of the HTML report."""
import collections
import random

from selftests.host.helpers.named import CODE, CONTEXT_USER, PID, SIZE, Named

MS = 1000000
# As a monotonic clock's times do, those of the samples begin long after zero.
BOOTED = 777777 * MS + 123


def two_phases():
    """
    For two seconds, thread 5 on CPU 0 parses; for two more, it renders. In the last
    second only, thread 6 on CPU 1 flushes. Each thread has a sample every 4 ms.
    """
    recording = Named()
    for ms in range(0, 4000, 4):
        time = BOOTED + ms * MS
        recording.stack(1, "main", *(["load", "parse"] if ms < 2000 else ["draw", "render"]),
                        time=time)
        if ms >= 3000:
            recording.stack(1, "worker", "flush", time=time + 1, tid=6, cpu=1)
    return recording


class ManyStacks(Named):
    """Distinct random stacks below main, a sample each, and the true counts of each function."""

    def __init__(self, count, functions=4000):
        super().__init__()
        self.data = bytearray(self.data)
        self.mmap(PID, CODE, SIZE * functions, "//anon")
        self.names = ["main", *(f"function_{i}" for i in range(1, functions))]
        self.own, self.with_callees = collections.Counter(), collections.Counter()
        chance, seen = random.Random(1), set()
        while len(seen) < count:
            # The first half of the samples goes through function_1, the second through function_2.
            stack = (0, 1 + 2 * len(seen) // count,
                     *chance.choices(range(3, functions), k=chance.randint(6, 14)))
            if stack in seen:
                continue
            seen.add(stack)
            self.own[self.names[stack[-1]]] += 1
            self.with_callees.update(self.names[i] for i in set(stack))
            chain = [CODE + SIZE * i + 4 for i in reversed(stack)]
            self.sample(PID, chain[0], len(chain) + 1, CONTEXT_USER, *chain,
                        time=BOOTED + len(seen) * MS, tid=PID + len(seen) % 8, cpu=len(seen) % 4)
            if len(seen) % 1000 == 0:
                self.end_round()
