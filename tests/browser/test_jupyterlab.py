"""The chapters in real JupyterLab."""

import sys
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from browser import harness

from hiddenpaths.workbook import book


@pytest.mark.parametrize("chapter", book.chapters(), ids=lambda path: path.stem)
def test_a_chapter_reads_as_saved_then_runs_and_its_sliders_work(lab, chapter):
    tab = lab(chapter)
    outputs = [output for cell in book.read(chapter).cells for output in cell.get("outputs", [])]
    pictures = sum("image/svg+xml" in output.get("data", {}) for output in outputs)
    tab.page.wait_for_function(
        "n => document.querySelectorAll('.jp-RenderedImage img').length === n", arg=pictures
    )
    assert tab.problems() == []

    assert tab.run_all().problems() == []
    assert tab.page.locator(".jp-RenderedSVG, .hiddenpaths-panel").count() == pictures
    assert tab.nudge_sliders() == []
    assert tab.problems() == []


def test_the_command_opens_the_race_behind_a_token_and_alpha_moves_it(browser, tmp_path):
    port = harness.free_port()
    command = [
        *(sys.executable, "-m", "hiddenpaths", "open", tmp_path / "copy"),
        *("--no-browser", "--port", str(port), "--LabApp.expose_app_in_browser=True"),
    ]
    with harness.running(command, port, tmp_path) as server, harness.LabTab(browser) as tab:
        listening = [each.laddr for each in server.net_connections() if each.status == "LISTEN"]
        assert listening == [("127.0.0.1", port)]
        with pytest.raises(HTTPError, match="403"):
            urlopen(f"http://127.0.0.1:{port}/api/contents")

        tab.open(harness.printed_address(port, tmp_path)).run_all()
        assert "00_start" in tab.page.url
        assert tab.press(tab.slider("α"), "ArrowRight")
        assert tab.problems() == []


def test_the_command_fits_a_wide_picture_to_its_cell(browser, write_notebook, tmp_path):
    wide = write_notebook(
        "from hiddenpaths.draw import Picture, subplots\n"
        "with subplots(size=(20, 2)) as (figure, ax):\n    ax.plot([0, 1])\n"
        "Picture(figure, 'A long line.')"
    )
    first = wide.rename(wide.with_name(book.chapters()[0].name))
    port = harness.free_port()
    command = [
        *(sys.executable, "-m", "hiddenpaths", "open", first.parent),
        *("--no-browser", "--port", str(port), "--LabApp.expose_app_in_browser=True"),
    ]
    with harness.running(command, port, tmp_path), harness.LabTab(browser) as tab:
        tab.open(harness.printed_address(port, tmp_path)).run_all()
        output = tab.page.locator(".jp-RenderedSVG")
        assert 0 < output.locator("img").bounding_box()["width"] <= output.bounding_box()["width"]
