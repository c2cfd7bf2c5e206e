"""In the chapters themselves: each solution passes, and neither the stub nor a slip does."""

import ast
import re
from pathlib import Path

import nbformat
import pytest

from hiddenpaths.exercises import trees

CHAPTERS = sorted((Path(__file__).parents[2] / "notebooks").glob("[0-9][0-9]_*.ipynb"))
DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef
SOLUTION = re.compile(
    r"<details><summary>Solution</summary>\n\n```python\n(.*?)\n```\n\n.*</details>", re.DOTALL
)


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def define(code, names):
    """Run a cell's imports and function definitions, and leave out its slow work."""
    if not code.startswith("%"):
        body = [node for node in ast.parse(code).body if isinstance(node, DEFINITIONS)]
        exec(compile(ast.Module(body, []), "<cell>", "exec"), names)


def checked_name(cell):
    """The f of the `check(f)` with which the cell ends."""
    call = ast.parse(cell.source).body[-1].value
    assert call.func.id == "check"
    return call.args[0].id


def impersonating(name, slip):
    def attempt(*case):
        return slip(*case)

    attempt.__name__ = name
    return attempt


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_exercises(chapter):
    names, stubs, solved = {}, [], []
    for cell in nbformat.read(chapter, as_version=4).cells:
        if cell.cell_type == "code":
            define(cell.source, names)
            if tagged(cell, "exercise"):
                stubs.append(checked_name(cell))
                assert names["check"](names[stubs[-1]]).status == "not attempted"
        if tagged(cell, "solution"):
            # As code it would run, and replace the student's function with its own.
            assert cell.cell_type == "markdown"
            exec(SOLUTION.fullmatch(cell.source)[1], names)
            check, name = names["check"], stubs[-1]
            solved.append(name)
            for seed in range(5):
                verdict = check(names[name], seed)
                assert verdict.status == "passed", verdict
            assert check.exercises[name].slips, f"{name} knows no plausible wrong answer"
            for seed, (hint, slip) in enumerate(check.exercises[name].slips.items()):
                verdict = check(impersonating(name, slip), seed)
                assert verdict.status == "failed", f"this slip in {name} passes: {hint}"
                assert hint in verdict.text
    assert solved == stubs
    assert chapter.stem == "00_start" or 3 <= len(stubs) <= 5


def test_overwriting_a_node_in_the_inside_sum_earns_its_hint():
    def inside(edges, weight):
        value = {0: 1}
        for head, rule, left, right in edges:
            value[head] = weight[rule] * value[left] * value[right]
        return value[1]

    assert all("add to its value" in trees.check(inside, seed).text for seed in range(10))
