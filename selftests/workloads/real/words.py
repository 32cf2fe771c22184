# SPDX-License-Identifier: GPL-2.0
"""A job for the guest's Python: makes up words, counts them and sorts them."""
import sys

state = 1
for _ in range(int(sys.argv[1])):
    counts: dict[str, int] = {}
    for _ in range(22000):
        state = (state * 1103515245 + 12345) % 2**31
        word = f"{state % 4099:x}".upper().replace("A", "aa")
        counts[word] = counts.get(word, 0) + 1
    " ".join(sorted(counts, key=lambda word: (counts[word], word))).split()
