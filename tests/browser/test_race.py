"""The race in a real JupyterLab, on a projector's screen."""

WIDGET = "from hiddenpaths.widgets.race import race\n\nrace()"
COUNT = """import gc, ipywidgets
gc.collect()
sum(issubclass(type(each), ipywidgets.Widget) for each in gc.get_objects())"""


def test_the_race(lab, write_notebook):
    """One test in three parts, since JupyterLab takes longer to start than they take to run."""
    tab = lab(write_notebook(WIDGET, COUNT)).run_all()
    tab.page.set_viewport_size({"width": 1280, "height": 720})
    tab.page.locator(".hiddenpaths-picture").wait_for()
    fits_the_screen_and_answers_the_keyboard(tab)
    a_fast_drag_drops_stale_updates_and_ends_on_the_last(tab)
    running_the_cell_again_leaves_no_widgets_behind(tab)
    assert tab.problems() == []


def wait_for_alt(tab, text):
    tab.page.locator(f".hiddenpaths-picture[title*='{text}']").wait_for(timeout=30_000)


def fits_the_screen_and_answers_the_keyboard(tab):
    notebook = tab.page.locator(".jp-Notebook").bounding_box()
    assert tab.page.locator(".jp-Cell").first.bounding_box()["height"] < notebook["height"]
    tracks = tab.page.locator(".noUi-base").all()
    assert tracks and all(track.bounding_box()["width"] > 80 for track in tracks)

    picture = tab.page.locator(".hiddenpaths-picture")
    before = picture.screenshot()
    assert tab.press(tab.slider("α"), "ArrowRight")
    assert picture.screenshot() != before
    assert tab.nudge_sliders() == []
    assert tab.press(tab.page.get_by_role("button", name="New sample"), "Enter")

    tab.slider("step").press("Home")
    wait_for_alt(tab, "step 0:")
    tab.page.locator(".widget-play button").first.press("Enter")
    wait_for_alt(tab, "step 50:")


def a_fast_drag_drops_stale_updates_and_ends_on_the_last(tab):
    handle = tab.slider("μ(x₀/0)")
    tab.page.evaluate("""() => {
      window.pictures = 0;
      new MutationObserver(() => window.pictures++)
        .observe(document.querySelector('.hiddenpaths-picture'), {attributeFilter: ['src']});
    }""")
    handle.evaluate("""async handle => {
      for (let move = 0; move < 70; move++) {
        handle.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight', bubbles: true}));
        await new Promise(resume => setTimeout(resume));
      }
    }""")
    wait_for_alt(tab, "EM 0.000")  # at μ(x₀/0) = 1 every word is 0
    shown = [float(each.get_attribute("aria-valuenow")) for each in tab.sliders()[:4]]
    assert shown == [0, 0, 1, 0]
    assert tab.page.evaluate("window.pictures") < 40


def running_the_cell_again_leaves_no_widgets_behind(tab):
    count = tab.page.locator(".jp-Cell").last.locator(".jp-OutputArea-output")
    first = int(count.inner_text())
    tab.run_all().run_all()
    assert int(count.inner_text()) <= first + 2 * 2  # Out keeps each empty panel and its layout
    assert tab.press(tab.slider("α"), "ArrowRight")
