"""The chapters and figures as committed. nbval ties the saved outputs to the code."""

import re
import subprocess
import sys
from itertools import pairwise

import nbformat
import numpy as np
import pytest
from markdown_it import MarkdownIt
from PIL import Image, ImageSequence

from hiddenpaths.draw.race import save_race_animation
from hiddenpaths.workbook import book, figures

FIGURES = book.ROOT / "figures"
each_chapter = pytest.mark.parametrize("chapter", book.chapters(), ids=lambda path: path.stem)


def test_the_chapters_are_numbered_from_zero_without_a_gap():
    numbers = [int(chapter.name[:2]) for chapter in book.chapters()]
    assert numbers and numbers == list(range(len(numbers)))


@each_chapter
def test_saved_by_refresh(chapter):
    notebook = book.read(chapter)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    # nbval compares nothing in a cell that was saved without being run.
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert not re.search("nbval.(skip|ignore)", f"{cell.source} {book.tags(cell)}", re.I)
        for output in cell.outputs:
            kinds = set(output.get("data", {}))
            assert output.output_type != "error" and output.get("name") != "stderr", cell.source
            assert not any("widget" in kind for kind in kinds), cell.source
            # nbval compares only the SVG, and an untrusted notebook shows only the PNG.
            assert ("image/svg+xml" in kinds) == ("image/png" in kinds), cell.source


@each_chapter
def test_one_title_and_no_level_of_heading_skipped(chapter):
    cells = book.read(chapter).cells
    prose = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    levels = [int(each.tag[1]) for each in MarkdownIt().parse(prose) if each.type == "heading_open"]
    assert cells[0].source.startswith("# ") and levels.count(1) == 1
    assert all(after <= before + 1 for before, after in pairwise(levels))


@each_chapter
def test_spelling(chapter):
    """`run.py check` gives codespell the other files. Here it is spared the PNGs' base64."""
    text = "\n".join(cell.source for cell in book.read(chapter).cells)
    command = [sys.executable, "-X", "utf8", "-m", "codespell_lib", "-"]
    result = subprocess.run(
        command, input=text, cwd=book.ROOT, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stdout


def test_no_figure_is_stale_missing_or_left_over():
    made = {
        name: contents
        for chapter in book.chapters()
        for name, contents in figures.figures_of(chapter, book.read(chapter)).items()
    }
    committed = {path.name: path.read_bytes() for path in FIGURES.glob("[0-9]*")}
    stale = [name for name in made | committed if made.get(name) != committed.get(name)]
    assert made and not stale, "run `hiddenpaths refresh`"


def test_the_animated_race_is_not_stale(tmp_path):
    def frames(path):
        with Image.open(path) as gif:
            return np.array([frame.convert("RGB") for frame in ImageSequence.Iterator(gif)])

    save_race_animation(tmp_path / "race.gif")
    new, committed = frames(tmp_path / "race.gif"), frames(FIGURES / "race.gif")
    assert new.shape == committed.shape and (new == committed).all(), "run `hiddenpaths figures`"
