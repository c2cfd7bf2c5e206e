"""From key press to new picture in Chromium: each widget, and the same picture through `interact`.

    python benchmarks/widgets.py [NAME...]

Every slider of a widget is timed, and its row is that of the slider where we gain least. A widget
with no slider is timed on its other controls. Both sides run the same `draw`, with the same caches.

Through `interact`, a plot is a new figure shown as the inline backend shows it, and a graph goes
through the `dot` program, as the graphviz package shows it. With no `dot` on the PATH the peer is
lent our own layout, and then little separates the two sides on a graph.
"""

import shutil
import statistics
import sys
import tempfile
from itertools import cycle
from pathlib import Path

import nbformat

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser import harness

from hiddenpaths.widgets.catalogue import factories

GOAL = 2
PRESSES = 7
ROUNDS = 3  # each from a fresh widget

# interactive_output is the machinery of `interact`, for controls that already exist.
PEER = """
import graphviz, ipywidgets, shutil
from IPython.core.pylabtools import print_figure
from IPython.display import SVG, Image, display
from hiddenpaths.draw.look import styled
from hiddenpaths.draw.plot import Frame
from hiddenpaths.errors import InputError
from hiddenpaths.widgets.catalogue import factories

def through_interact(panel):
    def show(**values):
        try:
            drawn = panel.draw(**values)
        except InputError:
            return
        picture, note = drawn if isinstance(drawn, tuple) else (drawn, "")
        if isinstance(frame := picture.source, Frame):
            with styled():
                figure = frame.backdrop.build(*frame.backdrop.arguments)
                frame.paint(*figure.axes)
                figure.set_dpi(100)
                picture = Image(print_figure(figure, "png"))
        elif isinstance(graph := picture.source, graphviz.Digraph):
            svg = graph.pipe(format="svg") if shutil.which("dot") else picture.render("svg")
            picture = SVG(svg)
        else:
            with styled():
                picture = Image(print_figure(picture.source, "png"))
        display(picture)
        print(note, end="")

    panel.refresh = lambda: None
    controls = {name: panel.controls[name] for name in panel.values}
    return ipywidgets.VBox([panel.children[0], ipywidgets.interactive_output(show, controls)])
"""

# Resolves to the seconds from the next key press until a new picture is decoded, or to null.
STOPWATCH = """output => {
  const picture = () => output.querySelector('img');
  const before = picture()?.src;
  let pressed;
  addEventListener('keydown', event => pressed = event.timeStamp, {once: true, capture: true});
  window.lap = new Promise(resolve => {
    const watcher = new MutationObserver(async () => {
      if (!picture() || picture().src === before) return;
      watcher.disconnect();
      await picture().decode().catch(() => {});
      resolve((performance.now() - pressed) / 1000);
    });
    watcher.observe(output, {subtree: true, childList: true, attributeFilter: ['src']});
    setTimeout(() => { watcher.disconnect(); resolve(null); }, 2000);
  });
}"""


def controls_in(output):
    """The sliders; or else the menus and boxes; or else the first button."""
    for kind in (".noUi-handle", ":is(select, textarea, [type=checkbox], [type=text])"):
        if controls := output.locator(f"{kind}:visible").all():
            return controls
    return [output.locator("button").first]


def keys_for(control):
    """Key presses that keep a control moving: a slider goes on to its far end before it turns."""
    if control.get_attribute("role") == "slider":
        forward = float(control.get_attribute("aria-valuenow")) < float(
            control.get_attribute("aria-valuemax")
        )
        while True:
            yield "ArrowRight" if forward else "ArrowLeft"
            end = control.get_attribute("aria-valuemax" if forward else "aria-valuemin")
            forward ^= control.get_attribute("aria-valuenow") == end
    kind = control.evaluate("control => control.type")
    if kind in ("text", "textarea"):  # type the last character again, and rub it out
        control.press("ControlOrMeta+End")
        yield from cycle([control.input_value()[-1:] or "0", "Backspace"])
    yield from cycle(["ArrowDown", "ArrowUp"] if kind.startswith("select") else ["Space"])


def seconds_for(tab, output, control):
    """The median time to a new picture, or None if this control changes none."""
    laps, keys = [], keys_for(control)
    for _ in range(PRESSES):
        key = next(keys)
        output.evaluate(STOPWATCH)
        control.press(key)
        laps.append(tab.page.evaluate("window.lap"))
        tab.wait_until_idle()
        tab.page.wait_for_timeout(60)
        if laps == [None, None]:
            break
    timed = [lap for lap in laps if lap]
    return statistics.median(timed) if timed else None


def timings(tab, cell):
    """Run a cell, and time each control of the widget that it shows."""
    tab.page.evaluate(
        """async cell => {
          jupyterapp.shell.currentWidget.content.activeCellIndex = cell;
          await jupyterapp.commands.execute('notebook:clear-all-cell-outputs');
          await jupyterapp.commands.execute('notebook:run-cell');
        }""",
        cell,
    )
    output = tab.page.locator(".jp-Cell").nth(cell).locator(".jp-OutputArea").first
    output.locator("img").first.wait_for()
    output.evaluate("output => output.scrollIntoView()")
    # Last first: in the workbench, new words would switch off the controls that follow them.
    return [seconds_for(tab, output, control) for control in reversed(controls_in(output))]


def medians(tab, cell):
    """Each control's median over several rounds, since one round may catch the machine busy."""
    rounds = [timings(tab, cell) for _ in range(ROUNDS)]
    return [statistics.median(each) if all(each) else None for each in zip(*rounds, strict=True)]


def rows(names=()):
    """A row for each widget, or for those whose "module.function" contains one of `names`."""
    chosen = [name for name in factories() if not names or any(part in name for part in names)]
    cells = [
        source
        for name in chosen
        for source in (f"factories()[{name!r}]()", f"through_interact(factories()[{name!r}]())")
    ]
    cells[0] = f"{PEER}\n{cells[0]}"
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(source) for source in cells],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    with tempfile.TemporaryDirectory() as home, harness.chromium() as browser:
        nbformat.write(notebook, path := Path(home, "widgets.ipynb"))
        with harness.in_jupyterlab(browser, path, Path(home, "lab")) as tab:
            for index, name in enumerate(chosen):
                pairs = zip(medians(tab, 2 * index), medians(tab, 2 * index + 1), strict=True)
                timed = [(ours, peer) for ours, peer in pairs if ours and peer]
                if not timed:
                    raise RuntimeError(f"No key press changes the picture of {name}.")
                ours, peer = min(timed, key=lambda pair: pair[1] / pair[0])
                yield {
                    "job": f"widget {name}",
                    "ours": ours,
                    "peer": "interact" if shutil.which("dot") else "interact (no dot)",
                    "peer_seconds": peer,
                    "goal": GOAL,
                }


if __name__ == "__main__":
    for row in rows(sys.argv[1:]):
        ratio = row["peer_seconds"] / row["ours"]
        print(
            f"{row['job']:45} {1000 * row['ours']:5.0f} ms   {row['peer']} "
            f"{1000 * row['peer_seconds']:5.0f} ms   {ratio:4.1f} times"
            f"{'' if ratio >= row['goal'] else ', short of the goal'}",
            flush=True,
        )
