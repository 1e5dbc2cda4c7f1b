"""The layout keeps to its plan: imports point one way, folders are small, and names mean one thing."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

LAYERS = [
    "base",
    "life",
    "formats",
    "play",
    "circuits",
    "puzzles",
    "life3d",
    "breeder",
    "render",
    "studio",
    "ui",
    "screens",
    "cli",
]
PACKAGE = Path(__file__).parents[1] / "game"
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): ast.parse(
        path.read_text(encoding="utf-8")
    )
    for path in PACKAGE.rglob("*.py")
}
CLASSES = [
    node
    for tree in MODULES.values()
    for node in tree.body
    if isinstance(node, ast.ClassDef) and node.name[0] != "_"
]


def imports(module):
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_no_package_imports_a_later_one_and_models_know_no_pygame():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} <= set(LAYERS)
    for rank, layer in enumerate(LAYERS):
        later = [f"game.{name}" for name in LAYERS[rank + 1 :]] + ["pygame"] * (rank < LAYERS.index("render"))
        for module in (module for module in MODULES if module.startswith(f"game.{layer}.")):
            assert not [name for name in imports(module) if name.startswith(tuple(later))], module


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: set(imports(module)) & set(MODULES) for module in MODULES}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)


def test_numba_is_imported_before_any_part_of_it():
    """In two threads at once, the other order deadlocks, and leaves numba broken for good."""
    for module in MODULES:
        assert next((name for name in imports(module) if name.startswith("numba")), "numba") == "numba", (
            module
        )


def test_pygame_s_lazy_modules_are_imported_by_name():
    """They load at their first use, and a second thread would meanwhile find them empty."""
    for module, tree in MODULES.items():
        attributes = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        assert not attributes & {"surfarray", "sndarray"}, module


def test_no_folder_is_crowded():
    assert [
        folder for folder, n in Counter(name.rpartition(".")[0] for name in MODULES).items() if n > 22
    ] == []


def test_no_class_name_means_two_things():
    assert [name for name, n in Counter(node.name for node in CLASSES).items() if n > 1] == []


def test_each_public_class_says_what_it_is():
    assert [node.name for node in CLASSES if not ast.get_docstring(node)] == []
