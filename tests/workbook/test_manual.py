"""doctest runs the manual's `pycon` blocks. This runs the `python` ones, which show no output."""

import doctest
import re

import pytest

from hiddenpaths.workbook import book


@pytest.mark.parametrize("page", ["estimators", "files", "pictures"])
def test_the_examples_run_in_order(page, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # some of them save pictures
    text = (book.ROOT / "docs" / f"{page}.md").read_text("utf-8")
    blocks, names = re.findall(r"(?ms)^```(python|pycon)\n(.*?)^```", text), {}
    assert "python" in dict(blocks)
    for kind, code in blocks:
        exec(doctest.script_from_examples(code) if kind == "pycon" else code, names)
