"""`hiddenpaths present` on a 1280 × 720 screen, with no mouse and no network."""

import sys
from itertools import pairwise

from browser import harness

from hiddenpaths.workbook import book
from hiddenpaths.workbook.serve import NOT_PROJECTED


def test_slow_work_leaves_no_broken_progress_bar(browser, write_notebook, tmp_path):
    chapter = write_notebook(
        "from tqdm.auto import tqdm\nprint('total', sum(tqdm(range(4), leave=False)))"
    )
    port = harness.free_port()
    command = [sys.executable, "-m", "hiddenpaths", "present", chapter, "--no-browser"]
    with (
        harness.running([*command, f"--port={port}"], port, tmp_path, {"TQDM_DELAY": "0"}),
        harness.Tab(browser) as tab,
    ):
        tab.page.goto(harness.printed_address(port, tmp_path))
        tab.page.get_by_text("total 6").wait_for()
        assert tab.page.locator(".jp-OutputArea-output").count() == 1
        assert tab.problems() == []


def test_the_race_chapter_from_the_keyboard(browser, tmp_path):
    port = harness.free_port()
    command = [sys.executable, "-m", "hiddenpaths", "present", "race", "--no-browser"]
    with (
        harness.running([*command, f"--port={port}"], port, tmp_path),
        harness.Tab(browser, 1280, 720) as tab,
    ):
        page = tab.page
        page.goto(harness.printed_address(port, tmp_path))
        tab.slider("α").wait_for()
        assert tab.problems() == []

        cells = book.read(book.find_chapter("race")).cells
        for_students = [cell for cell in cells if set(NOT_PROJECTED) & set(book.tags(cell))]
        assert for_students
        assert page.locator("[cell-index]").count() == len(cells) - len(for_students)
        assert page.locator(".jp-CodeMirrorEditor").count() == 0
        prose = page.locator(".jp-RenderedMarkdown p").first
        assert prose.evaluate("p => parseFloat(getComputedStyle(p).fontSize)") >= 24

        places = [page.locator("h1").bounding_box()["y"]]
        for key in "nnnnnn":
            page.keyboard.press(key)
            places.append(page.locator("h1").bounding_box()["y"])
        assert all(later < earlier for earlier, later in pairwise(places))
        page.locator("h1").evaluate("heading => heading.scrollIntoView()")

        for panel in page.locator(".hiddenpaths-panel").all():
            page.keyboard.press("w")
            box = panel.locator(".hiddenpaths-picture").bounding_box()
            assert box["y"] >= 0 and box["y"] + box["height"] <= 720
            assert box["x"] >= 0 and box["x"] + box["width"] <= 1280
            assert panel.locator(":focus").count() == 1
        assert tab.press(tab.slider("α"), "ArrowRight")
        assert tab.problems() == []

        page.locator("a[href*='07_trellises']").last.press("Enter")
        page.wait_for_url("**/07_trellises.ipynb")
        page.locator("mjx-container").first.wait_for()
        assert tab.problems() == []
