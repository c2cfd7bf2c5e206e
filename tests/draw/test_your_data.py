"""The profile of some words, whose axes follow the data from frame to frame."""

import xml.etree.ElementTree as ET

import numpy as np

from hiddenpaths.draw.your_data import profile


def test_a_frame_keeps_nothing_of_the_axes_before_it():
    small = np.array(profile(["ab", "abb"]).source.pixels())
    large = np.array(profile({"abcdefghij" * 30: 5000, "z": 1}).source.pixels())
    assert (small != large)[-60:].any()  # the row of tick labels
    assert (np.array(profile(["ab", "abb"]).source.pixels()) == small).all()


def test_the_still_picture_has_the_axes_of_its_own_words():
    svg = ET.fromstring(profile({"$yy": 3000, "y": 1}).svg)
    assert {"y", "$", "6k"} <= {n.text for n in svg.iter() if n.tag.endswith("text")}
