"""The chapters, the manual and the API reference as a static site, built by Sphinx."""

import re
import shutil
import tempfile
from pathlib import Path

from sphinx.cmd.build import build_main

import hiddenpaths
from hiddenpaths.errors import InputError
from hiddenpaths.workbook import book

MARKER = ".buildinfo"  # Sphinx leaves this file in every site
_LINK_OFF_THE_SITE = re.compile(r"\[([^]]*)\]\(\.\./(?!notebooks/\d|figures/\w)[^)]*\)")


def build_site(folder: Path) -> None:
    """Write the site into `folder`, which must be new, empty, or hold an earlier build."""
    if folder.exists() and any(folder.iterdir()) and not (folder / MARKER).exists():
        raise InputError(f"{folder} holds other files, which a site might replace. Name a new one.")
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        _copy_files(book.SETTINGS / "sphinx", source)
        _copy_files(book.ROOT / "docs", source / "docs")
        _copy_files(book.ROOT / "figures", source / "figures")
        for page in source.glob("docs/*.md"):
            page.write_text(_LINK_OFF_THE_SITE.sub(r"\1", page.read_text("utf-8")), "utf-8")
        _write_reference(source / "api")
        (source / "notebooks").mkdir()
        for chapter in book.chapters():
            book.save(_as_page(book.read(chapter)), source / "notebooks" / chapter.name)
        built = Path(scratch, "html")
        if build_main(["--quiet", "--doctree-dir", f"{scratch}/trees", str(source), str(built)]):
            raise InputError("Sphinx could not build the site. Its reason is above.")
        shutil.copytree(built, folder, dirs_exist_ok=True)


def _copy_files(source: Path, target: Path) -> None:
    """Copy contents only: the permissions of a read-only install must not come along."""
    target.mkdir()
    for file in filter(Path.is_file, source.glob("*")):
        shutil.copyfile(file, target / file.name)


def _write_reference(folder: Path) -> None:
    """A page for each part of the library, on which autodoc sets out each module's docstrings."""
    folder.mkdir()
    package = Path(hiddenpaths.__file__).parent
    for part in [package, *(path.parent for path in package.glob("*/__init__.py"))]:
        name = ".".join(part.relative_to(package.parent).parts)
        if part.name != "workbook":
            text = f"{name}\n{'=' * len(name)}\n\n.. automodule:: {name}\n"
            for module in sorted(path.stem for path in part.glob("[!_]*.py")):
                text += f"\n{module}\n{'-' * len(module)}\n\n"
                text += f".. automodule:: {name}.{module}\n   :members:\n"
            (folder / f"{name}.rst").write_text(text, "utf-8")


def _as_page(notebook: book.Notebook) -> book.Notebook:
    """Leave out how to work JupyterLab, and give MyST-NB the alt text of each picture."""
    notebook = book.without(notebook, "jupyter")
    for cell in notebook.cells:
        if pictures := [
            output.data["text/plain"].strip("<>")
            for output in cell.get("outputs", [])
            if "image/svg+xml" in output.get("data", {})
        ]:
            cell.metadata.mystnb = {"image": {"alt": " ".join(pictures)}}
    return notebook
