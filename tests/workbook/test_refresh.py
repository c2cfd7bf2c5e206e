"""Saving a chapter, its figures, and what nbval then notices."""

import base64
import io
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from PIL import Image

from hiddenpaths.errors import InputError
from hiddenpaths.workbook import book, figures
from hiddenpaths.workbook.command import main

SETUP = """
from IPython.display import Latex
from tqdm.auto import tqdm
from hiddenpaths.draw import Picture, subplots
from hiddenpaths.widgets.controls import slider
from hiddenpaths.widgets.panel import Panel

def line(height):
    with subplots() as (figure, ax):
        ax.plot([0, 1, 2], [0, height, 3])
    return Picture(figure, "A line.")
"""


def tagged(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)})


def cells():
    return [
        SETUP,
        tagged("line(1)", "figure:line"),
        "Panel(line, {'height': slider('height', 1, 0, 3)})",
        tagged(r"Latex(r'\begin{tabular}{r}1\end{tabular}')", "figure:table"),
        "print(sum(tqdm(range(4), leave=False)))",
    ]


def test_the_same_code_gives_the_same_file_with_stills_and_figures(write_notebook, tmp_path):
    saved = []
    for _ in range(2):
        chapter = write_notebook(*cells())  # with new random cell ids
        main(["refresh", str(chapter)])
        saved.append(chapter.read_bytes())
    assert saved[0] == saved[1]

    _, plot, widget, _, slow = book.read(chapter).cells
    still = widget.outputs[0].data
    assert set(still) == {"image/svg+xml", "image/png", "text/plain"}
    darkest, lightest = (
        Image.open(io.BytesIO(base64.b64decode(still["image/png"]))).convert("L").getextrema()
    )
    assert darkest < 100 < 250 < lightest
    assert [output.text for output in slow.outputs] == ["6\n"]  # and no progress bar
    made = {path.name: path.read_text("utf-8") for path in (tmp_path / "figures").iterdir()}
    assert made == {
        "99_line.svg": plot.outputs[0].data["image/svg+xml"],
        "99_table.tex": "\\begin{tabular}{r}1\\end{tabular}\n",
    }


def test_nbval_passes_a_saved_chapter_and_fails_a_changed_plot_or_widget(write_notebook):
    chapter = write_notebook(*cells())
    main(["refresh", str(chapter)])

    def nbval():
        command = [sys.executable, "-m", "pytest", "--nbval", "--tb=no", "-q", "-rf", chapter.name]
        return subprocess.run(command, cwd=chapter.parent, capture_output=True, text=True).stdout

    assert "5 passed" in nbval()
    notebook = book.read(chapter)
    notebook.cells[0].source = SETUP.replace("[0, height, 3]", "[0, height + 0.05, 3]")
    book.save(notebook, chapter)
    report = nbval()
    assert "2 failed, 3 passed" in report
    assert "Cell 1" in report and "Cell 2" in report


def test_a_chapter_that_raises_is_left_as_it_was(write_notebook):
    chapter = write_notebook("1 / 0")
    before = chapter.read_bytes()
    with pytest.raises(SystemExit, match=r"(?s)99_scratch.*ZeroDivisionError"):
        main(["refresh", str(chapter)])
    assert chapter.read_bytes() == before


@pytest.mark.parametrize(
    ("tag", "pictures", "complaint"),
    [("figure:a", 0, "a cell that shows"), ("figure:a", 2, "twice"), ("figure:a/b", 1, "letters")],
)
def test_a_figure_needs_one_picture_and_a_plain_name(tmp_path, tag, pictures, complaint):
    cell = tagged("", tag)
    cell.outputs = [new_output("display_data", {"image/svg+xml": "<svg/>"})] * pictures
    with pytest.raises(InputError, match=complaint):
        figures.figures_of(tmp_path / "99_scratch.ipynb", new_notebook(cells=[cell]))
