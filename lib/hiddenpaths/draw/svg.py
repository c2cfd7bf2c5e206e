"""Make the SVG of matplotlib and Graphviz small, described, and the same on every run."""

import html
import re

from hiddenpaths.draw.look import FONTS, printable

_FONT_FAMILY = re.compile(r' font-family="[^"]*"|(; )?font-family: [^;"]*')
_UNSEEN = re.compile(r"<!--.*?-->|<(metadata|title)>.*?</\1>", re.DOTALL)
_GROUP_NAME = re.compile(r'<g id="[^"]*"( class="[^"]*")?')
_GEOMETRY = re.compile(
    r' (d|points|[cr]?[xy]|width|height|viewBox)="[^"]*"|(translate|rotate)\(.*?\)'
)
_NUMBER = re.compile(r"-?\d+\.\d+(e-\d+)?")
_TAG = re.compile(r"<[^>]*>")
_ID = re.compile(r'(?<= id=")[^"]*|(?<=href="#)[^"]*|(?<=url\(#)[^)]*')


def tidy(svg: str, alt: str) -> str:
    """Drop what nobody sees, round coordinates to a tenth of a point, and add the alt text."""
    names: dict[str, str] = {}

    def tidy_tag(match: re.Match[str]) -> str:
        tag = _GROUP_NAME.sub("<g", " ".join(match[0].split()))
        tag = _FONT_FAMILY.sub("", tag)
        tag = _GEOMETRY.sub(lambda part: _NUMBER.sub(_rounded, part[0]), tag)
        # matplotlib's ids hash unrounded coordinates, whose last digit varies between machines.
        return _ID.sub(lambda name: names.setdefault(name[0], f"i{len(names)}"), tag)

    svg = _UNSEEN.sub("", svg[svg.index("<svg") :])
    svg = _TAG.sub(tidy_tag, svg)  # tags only: the text between them is the user's
    root, body = re.sub(r">\s*\n\s*<", "><", svg).strip().split(">", 1)
    title = html.escape(printable(alt), quote=False)
    fits = 'style="max-width: 100%; height: auto"'  # for a page that holds the SVG inline
    return (
        f'{root} role="img" {fits} font-family="{", ".join(FONTS)}"><title>{title}</title>{body}\n'
    )


def _rounded(number: re.Match[str]) -> str:
    return f"{round(float(number[0]), 1) + 0.0:g}"  # adding 0.0 turns -0.0 into 0.0
