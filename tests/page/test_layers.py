"""The page's imports run one way. Imports of types count too."""

import graphlib
import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "client_demo" / "page").resolve()
LAYERS = ["app.js", "screens", "features", "table", "ui", "core", "text"]
"""From the top down."""
OTHER_BUNDLES = ["browser-floor.js", "head-start.js", "later.js"]


def imports():
    """Pairs of an importing and an imported file, each as the parts of its path."""
    found = [
        (file.relative_to(PAGE).parts, (file.parent / target).resolve().relative_to(PAGE).parts)
        for file in PAGE.rglob("*.js")
        if file.name not in OTHER_BUNDLES
        for target in re.findall(r'(?:from |import\()"(\.[^"]+)"', file.read_text("utf-8"))
        if Path(target).name not in OTHER_BUNDLES
    ]
    assert {source[0] for source, _ in found} == set(LAYERS)
    return found


def test_no_layer_imports_one_above_it():
    upward = [
        f"{'/'.join(source)} imports {'/'.join(target)}"
        for source, target in imports()
        if LAYERS.index(target[0]) < LAYERS.index(source[0])
    ]
    assert not upward


def test_no_two_parts_of_a_layer_import_each_other():
    parts = graphlib.TopologicalSorter()
    for source, target in imports():
        if source[0] == target[0] in ("screens", "features") and source[1] != target[1]:
            parts.add(source[:2], target[:2])
    assert list(parts.static_order())
