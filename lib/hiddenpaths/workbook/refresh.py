"""Run a chapter and save it with its outputs, so that the same code gives the same file."""

import base64
import hashlib
import io
from collections import Counter
from pathlib import Path

import matplotlib
import resvg_py
from PIL import Image

from hiddenpaths.workbook import book
from hiddenpaths.workbook.book import Notebook
from hiddenpaths.workbook.execution import execute

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(chapter: Path) -> Notebook:
    """Run `chapter`, save it in place without what varies from run to run, and return it."""
    notebook = execute(chapter)
    notebook.metadata, notebook.nbformat_minor = METADATA, 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
        tags = book.tags(cell)
        cell.metadata = {"tags": tags} if tags else {}
        for output in cell.get("outputs", []):
            _make_readable_without_a_kernel(output.get("data", {}))
    book.save(notebook, chapter)
    return notebook


def _make_readable_without_a_kernel(bundle: dict[str, str]) -> None:
    # A saved widget view would hide the widget's still picture, and reopen as "model not found".
    bundle.pop(WIDGET_VIEW, None)
    # JupyterLab shows no SVG from a notebook that it has not run itself, but it does show a PNG.
    if "image/svg+xml" in bundle:
        bundle["image/png"] = _small_png(bundle["image/svg+xml"])


def _small_png(svg: str) -> str:
    pixels = resvg_py.svg_to_bytes(
        svg_string=svg,
        dpi=96,
        background="white",
        skip_system_fonts=True,
        font_dirs=[str(Path(matplotlib.get_data_path(), "fonts", "ttf"))],
        font_family="DejaVu Sans",
        sans_serif_family="DejaVu Sans",
        serif_family="DejaVu Serif",
        monospace_family="DejaVu Sans Mono",
    )
    png = io.BytesIO()
    Image.open(io.BytesIO(pixels)).convert("RGB").quantize(256).save(png, "PNG", optimize=True)
    return base64.b64encode(png.getvalue()).decode()
