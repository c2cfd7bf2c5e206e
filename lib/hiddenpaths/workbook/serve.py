"""Serve the chapters to this machine alone, behind a token: in JupyterLab, or for a projector."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from hiddenpaths import limits
from hiddenpaths.workbook import book
from hiddenpaths.workbook.execution import NO_PROGRESS_BARS

WARM_UP = "from hiddenpaths.widgets.race import race; race()"
NOT_PROJECTED = ("exercise", "solution", "jupyter")  # tags


def open_workbook(folder: Path | None, jupyter_options: list[str]) -> None:
    """Open JupyterLab at the first chapter: of a copy in `folder`, or else of the checkout."""
    from jupyterlab.labapp import LabApp

    if folder is None and book.IN_CHECKOUT:
        root, first = book.ROOT, f"notebooks/{book.chapters()[0].name}"
    else:
        root, first = folder or Path("hiddenpaths-workbook"), book.chapters()[0].name
        if not (root / first).exists():  # or a student edition might gain chapters with solutions
            book.copy(root)
    _warm_up()
    LabApp.launch_instance(
        _options(
            f"--ServerApp.root_dir={root.resolve()}",
            f"--LabApp.default_url=/lab/tree/{first}",
            f"--LabApp.app_settings_dir={book.SETTINGS / 'lab'}",
            "--LabApp.custom_css=True",
            "--LabApp.extension_manager=readonly",  # the default one goes online
            *jupyter_options,
        )
    )


def present(chapter: Path, jupyter_options: list[str]) -> None:
    """Show `chapter` through Voilà: prose and live widgets, with no code and no exercises."""
    from jupyter_server.serverapp import ServerApp

    # Voilà looks for our template among Jupyter's data folders.
    folders = [str(book.SETTINGS), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))
    os.environ.update(NO_PROGRESS_BARS)  # Voilà would show each finished bar as "model not found"
    _warm_up()
    with tempfile.TemporaryDirectory() as root:
        for each in [*book.chapters(), chapter]:  # all of them, so that links between them work
            book.save(book.without(book.read(each), *NOT_PROJECTED), Path(root, each.name))
        ServerApp.launch_instance(
            _options(
                f"--ServerApp.root_dir={root}",
                f"--ServerApp.default_url=/voila/render/{chapter.name}",
                "--VoilaConfiguration.template=projector",
                *jupyter_options,
            )
        )


def _options(*options: str) -> list[str]:
    """Jupyter's options after our defaults. Of two values for one option, the later wins."""
    web = {
        # A widget's upload is one message, and by default one above 10 MB is silently dropped.
        "websocket_max_message_size": 2 * limits.FILE_BYTES.most,
        "static_custom_path": [str(book.SETTINGS / "lab")],  # where custom.css is
    }
    defaults = ["--ip=127.0.0.1", "--allow-root", f"--ServerApp.tornado_settings={web}"]
    return list({option.split("=")[0]: option for option in [*defaults, *options]}.values())


def _warm_up() -> None:
    """Have numba compile the race into its cache while the server and the browser start."""
    subprocess.Popen([sys.executable, "-c", WARM_UP], stderr=subprocess.DEVNULL)
