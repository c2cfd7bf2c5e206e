"""How objects show themselves: HTML, LaTeX and plain text. Users' text stays text."""

import html
from collections.abc import Iterable, Sequence

TO_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def text(value: object) -> str:
    """`value` as HTML that shows as typed: no tags, no lost spaces, and no maths."""
    # MathJax finds its delimiters only within one run of text, so each gets a span of its own.
    escaped = html.escape(str(value))
    for delimiter in "$\\":
        escaped = escaped.replace(delimiter, f"<span>{delimiter}</span>")
    return f'<span style="white-space: pre-wrap">{escaped}</span>' if " " in escaped else escaped


def table(header: Iterable[object], rows: Iterable[Iterable[object]], caption: str = "") -> str:
    """An HTML table under a caption, with floats to four significant digits."""

    def row(cells: Iterable[object], tag: str) -> str:
        shown = (f"{cell:.4g}" if isinstance(cell, float) else cell for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{text(cell)}</{tag}>" for cell in shown) + "</tr>"

    body = "".join(row(cells, "td") for cells in rows)
    return (
        (f"<p>{text(caption)}</p>" if caption else "")
        + f'<table style="margin-left: 0"><thead>{row(header, "th")}</thead>'
        + f"<tbody>{body}</tbody></table>"
    )


def latex_table(header: Sequence[str], rows: Iterable[Sequence[str]], caption: str) -> str:
    """A tabular that needs no package, under its caption as a comment. The cells are LaTeX."""
    top, *body = (" & ".join(row) + r" \\" for row in [header, *rows])
    begin, end = rf"\begin{{tabular}}{{{'l' * len(header)}}}", r"\end{tabular}"
    return "\n".join([f"% {caption}", begin, r"\hline", top, r"\hline", *body, r"\hline", end])


def latex_text(value: object) -> str:
    """`value` as LaTeX that shows as typed. In a typewriter font every character has a code."""
    subscripts = {chr(small): f"$_{chr(digit)}$" for digit, small in TO_SUBSCRIPT.items()}
    specials = {char: rf"\symbol{{{ord(char)}}}" for char in "\\{}$&#^_%~ "}
    return rf"\texttt{{{str(value).translate(str.maketrans(subscripts | specials))}}}"


def summary(value: object) -> str:
    """What an object says of itself: its repr, without the angle brackets round it."""
    return repr(value)[1:-1]


def plural(count: int, noun: str) -> str:
    """`1 word`, `2 words`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
