"""Imports run one way, between the parts of the library and between its modules."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import hiddenpaths

PACKAGE = Path(hiddenpaths.__file__).parent
# A part may import itself, and the parts on the lines above its own.
LAYERS = [
    {"errors", "display", "immutable", "compiled"},
    {"limits", "arrays", "lanes"},
    {"words", "saving", "data"},
    {"forests", "files"},
    {"model"},
    {"patterns", "grammars"},
    {"estimators", "examples"},
    {"studies"},
    {"draw", "exercises"},
    {"widgets"},
    {"workbook"},
    {"__main__"},
]
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
    if path != PACKAGE / "__init__.py"  # which gathers the public names from every layer
}


def imported_by(module):
    """The library's modules that this one imports, at its top or inside a function."""
    for node in ast.walk(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{module} has a relative import"
            source = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                package, _, name = (source + alias.name).partition(".")
                if package == "hiddenpaths" and name:
                    yield name if name in MODULES else name.rpartition(".")[0]


def test_each_part_imports_only_the_layers_before_it():
    layer = {part: number for number, parts in enumerate(LAYERS) for part in parts}
    assert layer.keys() == {module.split(".")[0] for module in MODULES}
    wrong = []
    for module in MODULES:
        for imported in imported_by(module):
            here, there = module.split(".")[0], imported.split(".")[0]
            if there != here and layer.get(there, len(LAYERS)) >= layer[here]:
                wrong.append(f"{module} imports {imported or 'a name from the top level'}")
    assert wrong == []


def test_no_modules_import_each_other_in_a_ring():
    graph = {module: set(imported_by(module)) for module in MODULES}
    graph["grammars.grammar"].discard("grammars.hmm")  # Grammar.from_hmm makes its own subclass
    assert set(TopologicalSorter(graph).static_order()) == MODULES.keys()
