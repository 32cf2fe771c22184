# SPDX-License-Identifier: GPL-2.0
"""Reads the commands out of the README, the getting-started pages, moving.rst and recipes.rst.

A comment above each block, "tested-by: NAME", names it. A test asks for the commands of that name,
and runs them as a user would type them. In a table with such a comment, the commands are the
literals of the last column.

For tests in a guest, "python3 -m selftests.install.pages PAGE FOLDER" writes each block to a file.
"""

import re
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

from selftests.vm.host import TREE, empty_folder

PAGES = [*(f"Documentation/{path.name}" for path in sorted(TREE.glob("Documentation/start-*"))),
         "Documentation/moving.rst", "Documentation/recipes.rst", "README.md"]
MARKDOWN_BLOCK = re.compile(r"(?:<!-- tested-by: (\S+) -->\n)?^```\w*\n((?s:.*?))^```", re.M)
RST_BLOCK = re.compile(
    r"(?:^\.\. tested-by: (\S+)\n\n)?^(?:(?!\.\. ).*::|\.\. code.*)\n\n((?: +.*\n|\n)+)", re.M)
RST_TABLE = re.compile(r"^\.\. tested-by: (\S+)\n\n((?:=+ )+)=+\n((?:.+\n)+)", re.M)


@dataclass
class Block:
    tested_by: str
    lines: list[str]


def blocks(page: str) -> list[Block]:
    text = (TREE / page).read_text()
    pattern = MARKDOWN_BLOCK if page.endswith(".md") else RST_BLOCK
    found = [Block(name, textwrap.dedent(body).replace("\\\n", "").strip().splitlines())
             for name, body in pattern.findall(text)]
    for name, earlier_columns, rows in RST_TABLE.findall(text):
        last_column = "\n".join(row[len(earlier_columns):] for row in rows.splitlines())
        found.append(Block(name, re.findall(r"``(.+?)``", last_column)))
    return found


def commands(name: str) -> list[str]:
    """Return the lines of the blocks so named. A block that two pages share comes once."""
    found = dict.fromkeys(tuple(block.lines) for page in PAGES for block in blocks(page)
                          if block.tested_by == name)
    if not found:
        raise LookupError(f"no page has commands marked tested-by: {name}")
    return [line for lines in found for line in lines]


if __name__ == "__main__":
    empty_folder(Path(sys.argv[2]))
    for each in blocks(sys.argv[1]):
        Path(sys.argv[2], each.tested_by).write_text("".join(f"{line}\n" for line in each.lines))
