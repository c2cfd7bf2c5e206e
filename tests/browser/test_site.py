"""`hiddenpaths site`, served from a plain folder with no network."""

import subprocess
import sys
from urllib.parse import unquote, urlsplit

import pytest
from browser import harness
from bs4 import BeautifulSoup

from hiddenpaths.workbook import book


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "hiddenpaths", "site", folder]
    built = subprocess.run(command, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    (folder / "warnings.txt").write_text(built.stderr, "utf-8")
    return folder


def test_sphinx_warns_of_nothing(site):
    assert (site / "warnings.txt").read_text("utf-8") == ""


def read(page):
    return BeautifulSoup(page.read_text("utf-8"), "html.parser")


def test_every_chapter_is_listed_with_its_pictures_and_folded_solutions(site):
    listed = {link["href"] for link in read(site / "index.html").select("article a")}
    for chapter in book.chapters():
        assert f"notebooks/{chapter.stem}.html" in listed
        page, cells = read(site / "notebooks" / f"{chapter.stem}.html"), book.read(chapter).cells
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        pictures = page.select(".cell_output img")
        assert len(pictures) == sum("image/svg+xml" in each.get("data", {}) for each in outputs)
        assert not any(picture["alt"].endswith(".svg") for picture in pictures)
        solutions = [c for c in cells if "solution" in book.tags(c)]
        assert len(page.select("article details:not([open]) pre")) == len(solutions)


def test_no_link_of_a_chapter_or_of_the_manual_is_broken(site):
    for page in [site / "index.html", *site.glob("notebooks/*.html"), *site.glob("docs/*.html")]:
        for element in read(page).select("article a[href], img"):
            link = urlsplit(element.get("href") or element["src"])
            assert link.scheme or (page.parent / unquote(link.path)).exists(), (page.name, link)


def test_pages_maths_and_search_work_offline(site, browser, tmp_path):
    port = harness.free_port()
    command = [sys.executable, "-m", "http.server", str(port), "--bind", "127.0.0.1", "-d", site]
    with harness.running(command, port, tmp_path), harness.Tab(browser) as tab:
        formulas = 0
        for page in [
            site / "index.html",
            *site.glob("notebooks/*.html"),
            *site.glob("docs/*.html"),
        ]:
            tab.page.goto(f"http://127.0.0.1:{port}/{page.relative_to(site).as_posix()}")
            assert tab.problems() == [], page.name
            formulas += tab.page.locator("mjx-container").count()
        assert formulas > 0

        tab.page.get_by_placeholder("Search").fill("learn_grammar")
        tab.page.keyboard.press("Enter")
        tab.page.locator("#search-results a[href*='api/'][href*='.learn_grammar']").first.click()
        tab.page.locator(".sig:target", has_text="restarts").wait_for()
        assert tab.problems() == []
