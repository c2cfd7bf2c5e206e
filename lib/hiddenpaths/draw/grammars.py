"""A grammar as an automaton, and a word's trellis, through Graphviz."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np

from hiddenpaths.arrays import Floats, log
from hiddenpaths.display import plural
from hiddenpaths.draw import Graph, Picture
from hiddenpaths.draw.labels import magnitude
from hiddenpaths.draw.look import FAINT, INK, MUTED, PAPER, Look, state_look, subscript, visible
from hiddenpaths.errors import InputError, brief, whole_number
from hiddenpaths.grammars import HMM, Grammar, StatePath
from hiddenpaths.studies.sweeps import rules_along
from hiddenpaths.words import Symbol, WordLike, as_word

# Past these sizes a picture cannot be read, so it is folded.
AUTOMATON_STATES, ARROWS, SYMBOLS_ON_A_LABEL, UNCROWDED_ARROWS = 8, 12, 3, 6
TRELLIS_STATES, TRELLIS_SYMBOLS, LABELLED_STATES, LABELLED_SYMBOLS = 6, 10, 2, 6
NAME_LENGTH = 9
RARE = 0.005  # would be written as 0.00. EM leaves many such probabilities, and few exact zeros
MINOR = 0.02  # a crowded automaton leaves out the arrows that are less probable than this
OFF_PATH = "#b0b0b0"
ROOMY, SNUG, TIGHT = (1.95, 1.2), (1.33, 0.8), (1.15, 0.8)  # inches between columns, and rows


def automaton(grammar: Grammar, position: int = 1) -> Picture:
    """The states, with an arrow for the rules between each pair: the thicker, the more probable.

    An HMM's states carry its symbols. A grammar by position shows the table of one `position`,
    counting from 1. Rare symbols, starts and stops are not written. A large grammar keeps its
    busiest states and arrows, and says what it hides.

    >>> import hiddenpaths as hp
    >>> automaton(hp.Grammar.random(2, "ab"))
    <Picture: An automaton of 2 states, with 4 arrows between them.>
    """
    if whole_number("position", position, 1) > (grammar.steps or position):
        raise InputError(
            f"This grammar has tables for only {plural(grammar.steps or 0, 'position')}."
        )
    step = position - 1
    if isinstance(grammar, HMM):
        start, transition = grammar.initial, grammar.transition
    else:
        start, transition = grammar.start * (step == 0), grammar.rules_at(step).sum(axis=1)
    shown = sorted(_largest(1 + start + transition.sum(axis=0), AUTOMATON_STATES))
    pairs = [(s, t) for s in shown for t in shown]
    arrows = sorted(pairs[k] for k in _largest(transition[np.ix_(shown, shown)].ravel(), ARROWS))
    least = MINOR if len(arrows) > UNCROWDED_ARROWS else RARE
    arrows = [arrow for arrow in arrows if transition[arrow] >= least] or arrows

    order = _left_to_right(shown, start, transition)
    graph = Graph(rankdir="LR", nodesep=0.3, ranksep=0.7 if len(shown) <= 2 else 0.2)
    stops = np.zeros(len(start)) if grammar.stop is None else grammar.stop_at(step)
    for s in shown:
        emitted = _odds(grammar.symbols, grammar.emission[s]) if isinstance(grammar, HMM) else []
        ends = {"start": start[s], "stop": stops[s]}
        lines = [visible(grammar.states[s], NAME_LENGTH), *emitted]
        lines += [f"{name} {_rounded(odds)}" for name, odds in ends.items() if odds >= RARE]
        graph.add_node(s, "\n".join(lines), **_fill(state_look(s)))
    for s, t in arrows:
        if isinstance(grammar, HMM):
            lines = [_rounded(transition[s, t])]
        else:
            lines = _odds(grammar.symbols, grammar.rules_at(step)[s, :, t])
        if s == t:
            _add_arrow(graph, s, t, "\n".join(lines), transition[s, t])
        else:
            leftwards = order.index(t) < order.index(s)
            _add_through_label(graph, s, t, "\n".join(lines), transition[s, t], leftwards)

    notes = [f"the table for position {position} of {grammar.steps}"] * bool(grammar.steps)
    total = int(np.count_nonzero(transition))
    hidden = {"state": len(start) - len(shown), "arrow": total - len(arrows)}
    alt = f"An automaton of {plural(len(start), 'state')}, with "
    alt += f"{plural(total, 'arrow')} between them."
    return _with_notes(graph, alt, notes + _not_shown(hidden))


def trellis(
    grammar: Grammar, word: WordLike, path: StatePath | None = None, posterior: bool = False
) -> Picture:
    """The grammar unrolled along a word: a column of states before and after each symbol.

    An arrow is as thick as its rule is probable. With `posterior`, it is as thick as b_i(s⁻, s⁺),
    and each state shows its probability given the word. A `path` is drawn in black. A long word
    keeps its beginning, and a large grammar its likeliest states, and the picture says so.

    >>> import hiddenpaths as hp
    >>> trellis(hp.Grammar.random(2, "ab"), "aba", posterior=True)
    <Picture: The trellis of aba: 4 columns of 2 states, joined by their posterior probabilities.>
    """
    symbols, size = as_word(word), len(grammar.states) - isinstance(grammar, HMM)
    if path is not None and (tuple(path.word) != tuple(symbols) or max(path.indices) > size):
        raise InputError(f"That path is not one of this grammar's for {brief(symbols)}.")
    n, possible = min(len(symbols), TRELLIS_SYMBOLS), grammar.log_probability(symbols) > -np.inf
    smoothed = grammar.smoothed(symbols)[: n + 1] if possible or posterior else None
    rows = _trellis_rows(grammar, n, smoothed, path)
    weights = (
        grammar.smoothed_edges(symbols)[:n] if posterior else rules_along(grammar, symbols[:n])
    )

    height = max(map(len, rows))
    labelled = height <= LABELLED_STATES and n <= LABELLED_SYMBOLS
    gaps = ROOMY if labelled or n == 1 else SNUG if n <= LABELLED_SYMBOLS else TIGHT
    graph = TrellisGraph(symbols[:n], rows, gaps)
    for i, s in graph.places:
        lines, style = [visible(grammar.states[s], NAME_LENGTH)], {}
        if posterior and smoothed is not None:
            if smoothed[i, s] < RARE and not labelled:
                style = {"fillcolor": PAPER, "color": FAINT, "fontcolor": MUTED}
            else:
                lines.append(share(smoothed[i, s]))
        graph.add_state(i, s, lines, state_look(s if s < size else -1), **style)
    # Where states are folded away, every arrow that is left may be rare, and so all are kept.
    least, unlikely = RARE if posterior and not labelled and height == size else 0, 0
    for i, table in enumerate(weights, 1):
        taken = None if path is None else tuple(path.indices[i - 1 : i + 1].tolist())
        for s, t in product(rows[i - 1], rows[i]):
            if (s, t) == taken:
                dashes = "solid" if table[s, t] else "dashed"
                graph.add_rule(i, s, t, table[s, t], color=INK, style=dashes)
            elif 0 < table[s, t] < least:
                unlikely += 1
            elif table[s, t]:
                graph.add_rule(i, s, t, table[s, t], color=OFF_PATH if taken else MUTED)
            if labelled and table[s, t]:
                graph.label_rule(i, s, t, (share if posterior else _number)(table[s, t]))

    hidden = {"state": size - height if n else 0, "more symbol": len(symbols) - n}
    hidden["unlikely arrow"] = unlikely
    notes = _not_shown(hidden) + ["the grammar cannot make this word"] * (not possible)
    alt = (
        f"The trellis of {visible(''.join(map(str, symbols)), 20)}: "
        f"{plural(len(symbols) + 1, 'column')} of {plural(size, 'state')}, joined by their "
        f"{'posterior probabilities' if posterior else 'rules'}."
    )
    return _with_notes(graph, alt + " One path is picked out." * (path is not None), notes)


def _trellis_rows(
    grammar: Grammar, n: int, smoothed: Floats | None, path: StatePath | None
) -> list[list[int]]:
    """The states to draw in each column. An HMM's "begin" stands alone in the first."""
    size = len(grammar.states) - isinstance(grammar, HMM)
    use = np.ones(size) if smoothed is None else 1 + smoothed.sum(axis=0)[:size]
    if path is not None:
        use += (n + 2) * np.bincount(path.indices[: n + 1], minlength=size + 1)[:size]
    shown = sorted(_largest(use, TRELLIS_STATES))
    return [[size] if isinstance(grammar, HMM) else shown, *[shown] * n]


class TrellisGraph(Graph):
    """A word's symbols along the top, and below them a place for the states of each column."""

    def __init__(
        self, word: Sequence[Symbol], rows: Sequence[Sequence[int]], gaps: tuple[float, float]
    ) -> None:
        super().__init__("neato", outputorder="edgesfirst")
        height, (across, down) = max(map(len, rows)), gaps
        self.narrow = across < ROOMY[0]
        self.places = {
            (i, s): np.array([i * across, -down * (row + (height - len(column)) / 2)])
            for i, column in enumerate(rows)
            for row, s in enumerate(column)
        }
        for i in range(len(rows)):
            self.add_text(f"s{subscript(i)}", (i * across, 0.68), fontcolor=MUTED)
        for i, symbol in enumerate(word):
            self.add_text(visible(symbol, NAME_LENGTH), ((i + 0.5) * across, 0.68), fontsize=20)

    def add_state(self, i: int, s: int, lines: list[str], look: Look, **style: object) -> None:
        """Draw the state s of column i."""
        self.add_node((i, s), "\n".join(lines), **_fill(look) | _pin(self.places[i, s]) | style)

    def add_rule(self, i: int, s: int, t: int, weight: float, **style: object) -> None:
        """Draw the arrow for the i-th symbol, from the state s to the state t."""
        across, down = abs(self.places[i, t] - self.places[i - 1, s])
        if down > across and self.narrow:  # from centre to centre, it would pass behind a state
            style |= {"tailport": "e", "headport": "w"}
        _add_arrow(self, (i - 1, s), (i, t), "", weight, **style)

    def label_rule(self, i: int, s: int, t: int, label: str, **style: object) -> None:
        """Write on that arrow. Steep ones cross at their midpoints, so we keep near the tail."""
        tail, head = self.places[i - 1, s], self.places[i, t]
        along = 0.34 if abs(tail[1] - head[1]) >= 1 else 0.5
        self.add_text(label, tail + along * (head - tail), fontsize=13, **style)

    def add_text(self, text: str, at: Iterable[float], **style: object) -> None:
        """Write on a patch of paper, at so many inches from the first state."""
        patch = {"shape": "none", "style": "filled", "height": 0.2, "width": 0.11 * len(text)}
        self.add_node(object(), text, **patch | {"fixedsize": "shape"} | _pin(at) | style)


def _pin(at: Iterable[float]) -> dict[str, Any]:
    return {"pos": "{:.2f},{:.2f}!".format(*at)}


def _fill(look: Look) -> dict[str, Any]:
    return {"fillcolor": look.tint(), "color": look.colour, "penwidth": 1.5}


def _left_to_right(shown: list[int], start: Floats, transition: Floats) -> list[int]:
    """The likeliest start, and then each time the state that those before it feed the most."""
    order = [shown[_largest(1 + start[shown], 1)[0]]]
    while rest := [s for s in shown if s not in order]:
        order.append(rest[_largest(1 + transition[np.ix_(order, rest)].max(axis=0), 1)[0]])
    return order


def _add_through_label(
    graph: Graph, s: int, t: int, text: str, probability: float, leftwards: bool
) -> None:
    """An arrow that runs through its label, so that no label can be taken for a neighbour's."""
    left, right = (t, s) if leftwards else (s, t)
    graph.add_node((s, t), text, shape="none", style="", fontsize=13)
    _add_arrow(graph, left, (s, t), "", probability, dir="back" if leftwards else "none")
    _add_arrow(graph, (s, t), right, "", probability, dir="none" if leftwards else "forward")


def _add_arrow(
    graph: Graph, tail: object, head: object, text: str, probability: float, **style: object
) -> None:
    graph.add_edge(tail, head, text, round(float(probability), 9), **style)


def _odds(symbols: Sequence[Symbol], odds: Floats) -> list[str]:
    """A line for each symbol. If they are many: the likeliest few, and the total of them all."""
    names = {v: visible(symbols[v], NAME_LENGTH) for v in _largest(odds, SYMBOLS_ON_A_LABEL)}
    lines = [f"{names[v]}: {_rounded(odds[v])}" for v in sorted(names) if odds[v] >= RARE]
    if lines and odds.sum() - odds[list(names)].sum() < RARE:
        return lines
    leaders = [name for v, name in names.items() if odds[v] >= odds.max() / 4]
    return [" ".join([*leaders, "…"])] + [_rounded(odds.sum())] * bool(odds.sum() < 1 - RARE)


def _largest(values: Floats, most: int) -> list[int]:
    """Where the `most` largest positive values are. Rounding settles ties alike on any machine."""
    order = np.argsort(-values.astype(np.float32), kind="stable")[:most]
    return [index for index in order.tolist() if values[index] > 0]


def _number(probability: float) -> str:
    return magnitude(float(log(np.array(probability))))


def _rounded(probability: float) -> str:
    """In full if someone typed it with up to three decimals, and otherwise to two."""
    typed = abs(probability - round(probability, 3)) < 1e-12
    return f"{probability:.3g}" if typed else share(probability)


def share(probability: float, decimals: int = 2) -> str:
    """A probability, rounded. A tie goes up, whichever side of it the machine's float fell."""
    return f"{probability + 1e-12:.{decimals}f}"


def _not_shown(hidden: dict[str, int]) -> list[str]:
    parts = [plural(int(count), noun) for noun, count in hidden.items() if count]
    return [f"not shown: {' and '.join(parts)}"] * bool(parts)


def _with_notes(graph: Graph, alt: str, notes: list[str]) -> Picture:
    """Notes are our own words, and stand below the graph as well as in its alt text."""
    if notes:
        note = "; ".join(notes)
        graph.graph_attr.update(label=note, labelloc="b", fontcolor=MUTED)
        alt += f" {note[0].upper()}{note[1:]}."
    return Picture(graph, alt)
