"""What import-linter's layers do not say."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        file.read_text("utf-8")
    )
    for file in (ROOT / "game").rglob("*.py")
}


def imported(tree):
    """Wherever the import stands: inside a function, or for types alone."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in MODULES else node.module


def test_no_module_imports_itself_by_any_road():
    graph = {name: set(imported(tree)) & MODULES.keys() for name, tree in MODULES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES) > 200


def test_no_two_public_classes_share_a_name():
    classes = (node for tree in MODULES.values() for node in tree.body)
    names = Counter(node.name for node in classes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_every_module_says_what_it_is_for():
    assert [name for name, tree in MODULES.items() if not ast.get_docstring(tree)] == []


def test_only_the_canvas_adds_strokes_so_a_tablet_can_draw_them_all():
    def adds_a_stroke(node):
        return isinstance(node, ast.Attribute) and ast.unparse(node).endswith("painting.add")

    adding = [name for name, tree in MODULES.items() if any(map(adds_a_stroke, ast.walk(tree)))]
    assert adding == ["game.ui.canvas"]
