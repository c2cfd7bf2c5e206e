"""Move every control of every widget to both ends, as the browser would."""

import sys
import xml.etree.ElementTree as ET

import ipywidgets
import pytest
from numba.core.dispatcher import Dispatcher

from hiddenpaths.widgets.catalogue import factories
from hiddenpaths.widgets.panel import parts

TYPED = ["", " ", '<b>"\\$_&:$', "x0/", "0" * 64, "ab" * 5000]


def settings_of(control):
    """The trait that the browser sets, and the values to try."""
    if isinstance(control, ipywidgets.IntSlider | ipywidgets.FloatSlider | ipywidgets.Play):
        return "value", [control.min, control.max]
    if isinstance(control, ipywidgets.SelectionSlider):
        return "index", [0, len(control.options) - 1]
    if isinstance(
        control, ipywidgets.Dropdown | ipywidgets.ToggleButtons | ipywidgets.RadioButtons
    ):
        return "index", list(range(len(control.options)))
    if isinstance(control, ipywidgets.Checkbox | ipywidgets.ToggleButton):
        return "value", [False, True]
    if isinstance(control, ipywidgets.Text | ipywidgets.Textarea):
        return "value", TYPED
    return None, []


def compiled_signatures():
    modules = [module for name, module in sys.modules.items() if name.startswith("hiddenpaths.")]
    members = [member for module in modules for member in vars(module).values()]
    kernels = [member for member in members if isinstance(member, Dispatcher)]
    return {(kernel.__name__, str(types)) for kernel in kernels for types in kernel.signatures}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", factories())
def test_every_control_reaches_both_ends(name, caplog, capfd, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # a button may save a file
    panel = factories()[name]()
    assert panel.picture.alt
    assert ET.fromstring(panel._repr_mimebundle_()["image/svg+xml"]).tag.endswith("svg")
    compiled, pictures = compiled_signatures(), {bytes(panel.image.value)}
    controls = list(parts(panel))

    for control in controls:  # one at a time, from where the widget starts
        trait, values = settings_of(control)
        for value in values and [*values, getattr(control, trait)]:
            setattr(control, trait, value)
            pictures.add(bytes(panel.image.value))
        if isinstance(control, ipywidgets.Button):
            control.click()
            pictures.add(bytes(panel.image.value))
    assert compiled_signatures() == compiled, "a move had to wait for numba: warm it up first"

    for end in (0, -1):  # then all at the same end together
        for control in controls:
            trait, values = settings_of(control)
            if values and values is not TYPED:
                setattr(control, trait, values[end])

    assert len(pictures) > 1, "no control changes the picture"
    assert not caplog.records  # where ipywidgets reports what a button's callback raised
    assert capfd.readouterr().err == ""
    panel.close()
