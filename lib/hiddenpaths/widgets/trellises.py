"""The widgets of chapter 07. Each takes a grammar of two states, and by default the machine."""

from functools import lru_cache

from hiddenpaths.draw import Picture
from hiddenpaths.draw.trellises import hindsight_plot, sweep_step
from hiddenpaths.errors import InputError
from hiddenpaths.grammars import Grammar
from hiddenpaths.studies import sweeps
from hiddenpaths.widgets.controls import Counter, Player, slider, text_box
from hiddenpaths.widgets.panel import Panel, lay_out

LONGEST, SHIFT = 5, 40


def forward_and_back(grammar: Grammar | None = None, word: str = "oxxo", step: int = 1) -> Panel:
    """Filter forward and then smooth back, a column at a time."""
    model = grammar or sweeps.machine()
    player = Player("step", 2 * len(word) + 1, value=step, interval=2000)

    @lru_cache(maxsize=64)
    def shown(step: int, word: str) -> tuple[Picture, str]:
        if not 1 <= len(word) <= LONGEST:
            raise InputError(f"Type 1 to {LONGEST} symbols, so that every number has room.")
        return sweep_step(model, sweeps.sweeps(model, word), step)

    def draw(step: int, word: str) -> tuple[Picture, str]:
        drawn = shown(min(step, 2 * len(word) + 1), word)
        player.last = 2 * len(word) + 1
        return drawn

    lay_out(shown(each, word) for each in range(player.last + 1))
    return Panel(draw, {"step": player}, {"word": text_box("word", word)})


def hindsight(grammar: Grammar | None = None) -> Panel:
    """Reveal a word symbol by symbol, and watch what we believe about its past."""
    model = grammar or sweeps.machine()

    def draw(seen: int, seed: int) -> Picture:
        [truth] = model.generate(1, seed, SHIFT).paths
        return hindsight_plot(model, sweeps.hindsight(model, truth, seen))

    return Panel(
        draw, {"seen": slider("parts seen", SHIFT, 1, SHIFT)}, {"seed": Counter("New day")}
    )
