# SPDX-License-Identifier: GPL-2.0
"""Usage: python3 -m selftests.lint.layers

Checks the tree against the table of layers in Documentation/architecture.rst, and
against the rules that stand below that table.
"""

import graphlib
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from . import sources

PAGE = Path("Documentation/architecture.rst")
PRODUCT_FOLDERS = ("fs", "driver", "arch", "tools")
FOLDERS_WITH_UNIQUE_NAMES = ("driver", "tools/device", "tools/lib", "tools/common")
MOST_FILES_IN_FOLDER = 28

Layers = dict[Path, set[Path]]  # for each layer's folder, the layers that it may include
Includes = dict[Path, list[Path]]  # for each C file, the project's headers that it includes


def read_layers(page: str) -> Layers:
    """Read the list-table called Layers, whose columns are folder, job and what it includes."""
    table = re.split(r"\n(?=\S)", page.split(".. list-table:: Layers\n")[1])[0]
    layers: Layers = {}
    for row in reversed(table.split("* - ")[2:]):
        folders, _, named = ([Path(name) for name in re.findall("``(.*?)``", cell)]
                             for cell in re.split(r"\n +-(?=\s)", row))
        for lower in named:
            if lower not in layers:
                raise SystemExit(f"{PAGE}: {folders[0]} includes {lower}, "
                                 "which has no row further down the table")
        for folder in folders:
            layers[folder] = {folder}.union(*(layers[lower] for lower in named))
    return layers


def layer_of(path: Path, layers: Layers) -> Path | None:
    """Return the innermost of the file's folders that has a row in the table."""
    return next((folder for folder in path.parents if folder in layers), None)


def includes_against_layers(includes: Includes, layers: Layers) -> Iterator[str]:
    for path, headers in includes.items():
        layer = layer_of(path, layers)
        if not layer:
            yield f"{path}: its folder has no row in {PAGE}"
            continue
        for header in headers:
            if layer_of(header, layers) not in layers[layer]:
                yield f"{path}: includes {header}, which {PAGE} does not put below {layer}"


def include_cycles(includes: Includes) -> Iterator[str]:
    """A C file and the header of the same name count as one unit."""
    uses: dict[Path, set[Path]] = defaultdict(set)
    for path, headers in includes.items():
        unit = path.with_suffix("")
        uses[unit] |= {header.with_suffix("") for header in headers} - {unit}
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        yield f"a cycle of includes: {' -> '.join(map(str, reversed(error.args[1])))}"


def shared_names(files: list[Path]) -> Iterator[str]:
    first_with_name: dict[str, Path] = {}
    for path in files:
        if path.suffix == ".c" and any(map(path.is_relative_to, FOLDERS_WITH_UNIQUE_NAMES)):
            if (first := first_with_name.setdefault(path.name, path)) != path:
                yield f"{path}: has the same name as {first}"


def crowded_folders(files: list[Path]) -> Iterator[str]:
    for folder, count in Counter(path.parent for path in files).items():
        if count > MOST_FILES_IN_FOLDER:
            yield f"{folder}: holds {count} files; split it by job"


def main() -> int:
    files = sources.listed([*PRODUCT_FOLDERS, "selftests"])
    includes = {path: sources.included_by(path) for path in files
                if sources.is_c(path) and path.parts[0] in PRODUCT_FOLDERS}
    findings = [*includes_against_layers(includes, read_layers(sources.text(PAGE))),
                *include_cycles(includes), *shared_names(files), *crowded_folders(files)]
    for finding in findings:
        print(finding)
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
