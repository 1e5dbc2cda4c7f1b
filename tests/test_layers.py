"""Imports point one way through the packages."""

import ast
from pathlib import Path

LAYERS = ["base", "life", "formats", "play", "puzzles", "render", "studio", "ui", "screens", "cli"]
PACKAGE = Path(__file__).parents[1] / "game"


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_no_package_imports_a_later_one_and_models_know_no_pygame():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)
    for rank, layer in enumerate(LAYERS):
        later = [f"game.{name}" for name in LAYERS[rank + 1 :]] + ["pygame"] * (rank < LAYERS.index("render"))
        for path in (PACKAGE / layer).rglob("*.py"):
            assert not [name for name in imports(path) if name.startswith(tuple(later))], path
