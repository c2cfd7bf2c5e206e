"""Chapter 03: watch the search, and fold its tree into a forest."""

from functools import cache, lru_cache, partial

from hiddenpaths import examples
from hiddenpaths.draw import Picture
from hiddenpaths.draw.forests import merged_tree, packed_forest
from hiddenpaths.draw.trees import refinement_tree, search_tree
from hiddenpaths.errors import InputError
from hiddenpaths.patterns import Component, SearchTree
from hiddenpaths.widgets.controls import Player, choice, slider, text_box
from hiddenpaths.widgets.panel import Panel, lay_out

FIRST_WORD = "000"
LONGEST_MERGED = 8  # the merged search is still exponential
LONGEST_PACKED = 100

_STAGES = [
    (refinement_tree, "The tree, without its dead ends. Hubs are yellow."),
    (partial(refinement_tree, remainders=True), "What is left to do. Grey remainders recur."),
    (merged_tree, "Equal remainders merged. Each node shows its sum over the paths onward."),
    (packed_forest, "The forest: a node for each piece of the word, with its sum."),
]


def search() -> Panel:
    """The depth-first search for a short word, a node at a time."""
    extension, duplication = examples.extension(exact=True), examples.duplication(exact=True)
    cases = {f"{word} by Extension": (extension, word) for word in ("00", "01", "11")}
    cases |= {f"{word} by Duplication": (duplication, word) for word in ("1111", "111")}
    first_case = next(iter(cases.values()))
    nodes = len(SearchTree(extension.system, first_case[1]).nodes)
    player = Player("steps", last=nodes - 1, value=nodes - 1, interval=900)

    @cache
    def shown(step: int, model: Component, word: str) -> tuple[Picture, str]:
        tree = SearchTree(model.system, word)
        node = tree.nodes[step]
        verdict = "is still possible, so try each rule on it."
        if node.is_target or node.dead_end:
            verdict = f"is a dead end: {node.dead_end}." if node.dead_end else "is the word!"
            verdict += " The search is over." if node is tree.nodes[-1] else " Go back."
        return search_tree(model, word, visited=step + 1), f"{node.pattern} {verdict}"

    def draw(step: int, case: tuple[Component, str]) -> tuple[Picture, str]:
        model, word = case
        player.last = len(SearchTree(model.system, word).nodes) - 1
        return shown(min(step, player.last), model, word)

    lay_out(shown(step, *first_case) for step in range(nodes))
    return Panel(draw, {"step": player}, {"case": choice("word", cases)})


def fold(stage: int = 1) -> Panel:
    """Any word of Extension: its tree, its remainders, those merged, and its forest."""
    readings = {"shared": False, "fresh": True}

    @lru_cache(maxsize=2 * len(_STAGES))
    def draw(stage: int, word: str, fresh: bool) -> tuple[Picture, str]:
        picture, note = _STAGES[stage - 1]
        longest = LONGEST_MERGED if picture is merged_tree else LONGEST_PACKED
        if not 1 <= len(word.strip()) <= longest:
            raise InputError(f"Stage {stage} takes a word of 1 to {longest} characters.")
        model = examples.extension(exact=True, fresh=fresh)
        return picture(model, word.strip()), f"Stage {stage}. {note}"  # type: ignore[operator]

    for fresh in readings.values():  # this compiles, too, ahead of the first move
        lay_out(draw(stage=1 + k, word=FIRST_WORD, fresh=fresh) for k in range(len(_STAGES)))
    return Panel(
        draw,
        {"stage": slider("stage", stage, 1, len(_STAGES))},
        {"word": text_box("word", FIRST_WORD)},
        {"fresh": choice("reading", readings)},
    )
