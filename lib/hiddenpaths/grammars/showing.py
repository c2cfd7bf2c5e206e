"""A grammar in words, and its tables as HTML. Of a large table only a corner is shown."""

from itertools import islice, product

from hiddenpaths import display
from hiddenpaths.grammars.hmm_layout import HMMLayout
from hiddenpaths.grammars.layout import Layout
from hiddenpaths.model import Tables

ROWS, COLUMNS = 30, 16


def caption(layout: Layout) -> str:
    """What kind of grammar this is, how large, and what sums to 1."""
    kind = "Hidden Markov model" if isinstance(layout, HMMLayout) else "Stationary grammar"
    if layout.steps is not None:
        kind = f"Grammar by position, with {display.plural(layout.steps, 'table')},"
    sizes = display.plural(layout.size, "state"), display.plural(len(layout.symbols), "symbol")
    sums = "all words, as it can stop," if layout.may_stop else "the words of each length"
    return f"{kind} of {sizes[0]} and {sizes[1]}: {sums} sum to 1"


def table(layout: Layout, tables: Tables) -> str:
    """The grammar's numbers, under its caption."""
    return (_hmm_table if isinstance(layout, HMMLayout) else _rule_table)(layout, tables)


def _rule_table(layout: Layout, tables: Tables) -> str:
    """A row for each state, and by position for each step; a column for each rule's right side."""
    states, symbols = layout.states, layout.symbols
    size, width = len(states), len(symbols) * len(states)
    rules = tables["rules"].reshape(-1, tables["rules"].shape[-1])
    steps, stops, shown = layout.steps is not None, layout.may_stop, min(width, COLUMNS)
    sides = [f"→ {v} {s}" for v, s in islice(product(symbols, states), shown)]
    rows = []
    for index, row in enumerate(rules[:ROWS]):
        step, state = divmod(index, size)
        start = "" if step else tables["start"][state]
        rows.append([*[step + 1] * steps, states[state], start, *row[:shown], *row[width:]])
    note = " Only a corner is shown: see .rules." * (len(rules) > ROWS or width > shown)
    header = [*["step"] * steps, "state", "start", *sides, *["stop"] * stops]
    return display.table(header, rows, f"{caption(layout)}.{note}")


def _hmm_table(layout: Layout, tables: Tables) -> str:
    """A row for each state: its start, its moves and its emissions."""
    states, symbols = layout.states[:-1], layout.symbols
    size, half = len(states), COLUMNS // 2
    each = zip(
        states[:ROWS], tables["start"], tables["transition"], tables["emission"], strict=False
    )
    rows = [
        [s, p, *moves[:size][:half], *moves[size:], *emits[:half]] for s, p, moves, emits in each
    ]
    header = ["state", "start", *(f"→ {s}" for s in states[:half])]
    header += ["stop"] * layout.may_stop + [f"emits {v}" for v in symbols[:half]]
    cut = max(size, len(symbols)) > half
    note = " Only a corner is shown: see .transition and .emission." * cut
    return display.table(header, rows, f"{caption(layout)}.{note}")
