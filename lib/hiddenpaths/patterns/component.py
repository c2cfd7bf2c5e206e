"""A component: a system with a probability for each rule."""

import copy
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from hiddenpaths import display, limits
from hiddenpaths.arrays import Floats, Seed, check_distributions, float_array, generator, read_only
from hiddenpaths.errors import InputError, brief, whole_number
from hiddenpaths.forests import ROOT, Forest
from hiddenpaths.model import Model, Sample, check_possible
from hiddenpaths.patterns import sampling
from hiddenpaths.patterns.derivation import Derivation
from hiddenpaths.patterns.path import RefinementPath
from hiddenpaths.patterns.pattern import PatternLike, Substitution
from hiddenpaths.patterns.system import System
from hiddenpaths.words import Corpus, Word, WordLike, Words, as_corpus, as_word

FRACTION = re.compile(r"\s*[0-9]{1,300}(/[1-9][0-9]{0,299})?\s*")


class Component(Model[RefinementPath]):
    """c = (π, Θ, μ): a start pattern, rules for x₀, and a probability for each rule.

    `rules` maps each rule to its probability; a list of rules means uniform. If every probability
    is a Fraction, or text such as "1/5", `probability` is exact. `mu` holds them in the order
    given, and `weights` the same as floats. For `fresh`, see `System`.

    >>> import hiddenpaths as hp
    >>> rules = {"x0/x0x0": "1/5", "x0/x0x1": "1/5", "x0/0": "2/5", "x0/1": "1/5"}
    >>> hp.Component("x0", rules).probability("000")
    Fraction(68, 3125)
    """

    def __init__(
        self,
        start: PatternLike,
        rules: Mapping[Any, float | Fraction | str] | Iterable[Substitution | str],
        fresh: bool = False,
    ) -> None:
        self.system = System(start, rules, fresh)
        self.symbols = self.system.symbols
        n = len(self.system.rules)
        given = rules.values() if isinstance(rules, Mapping) else [1 / n] * n
        self.mu, self.weights = _checked_mu(self.system, given)
        self.parameters, self.shapes = self.weights, {"mu": (n,)}

    def with_mu(self, mu: Iterable[float | Fraction | str]) -> Self:
        """The same system with other probabilities, in the order of its rules."""
        return self._changed(*_checked_mu(self.system, mu))

    def uniform(self) -> Self:
        """The same system with every rule equally likely: where the estimators start."""
        return self.with_mu([1 / len(self.mu)] * len(self.mu))

    def probability(self, word: WordLike) -> float | Fraction:
        """Pr_g(w) = Σ Pr_μ(p) over the paths p to w. Exact where μ is."""
        if self.mu is self.weights:
            return super().probability(word)
        forest, _ = self.weighted_forest(as_word(word))
        return Fraction(forest.exact_values(self.mu.tolist())[ROOT])

    def path(self, rules: Iterable[Substitution | str | int]) -> RefinementPath:
        """The refinement path that takes these rules in turn. It must end in a word."""
        if isinstance(rules, str) or not isinstance(rules, Iterable):
            raise InputError(f'A path is a list of rules, such as ["x0/0"], not {brief(rules)}.')
        derivation = Derivation(self.system)
        for rule in rules:
            if not derivation.stack:
                raise InputError(f"Step {len(derivation.steps) + 1} has no variable to rewrite.")
            derivation.apply(self.system.index(rule))
        if derivation.stack:
            raise InputError("The path stops before it reaches a word: variables are left.")
        limits.SAMPLED_SYMBOLS.check(derivation.length, "The word at the end of this path")
        return self.path_from_forest(derivation.word(), derivation.steps)

    def generate(
        self, n: int, seed: Seed = 0, max_length: int | None = None
    ) -> Sample[RefinementPath]:
        """n random words, each with the path that made it.

        Lengths are heavy-tailed, and by default no word is dropped. With `max_length` a longer
        word is drawn again, which biases the sample towards short words; `.redrawn` counts them.
        """
        limits.LISTED_PATHS.check(whole_number("n", n), f"A sample of {n:,} words")
        longest = None if max_length is None else whole_number("max_length", max_length, least=1)
        finished, redrawn = sampling.draw(self.system, self.weights, n, generator(seed), longest)
        distinct = {tuple(each.steps): each for each in finished}.items()
        paths = {steps: self.path_from_forest(each.word(), each.steps) for steps, each in distinct}
        return Sample(tuple(paths[tuple(each.steps)] for each in finished), redrawn)

    def sample(self, n: int, seed: Seed = 0, max_length: int | None = None) -> list[Word]:
        """n random words: those of `generate`."""
        return self.generate(n, seed, max_length).words

    def expected_counts(self, words: Words) -> Floats:
        """How often each rule was used, on average over the hidden paths, in all the words."""
        return self.expectation(as_corpus(words))[0]

    def _changed(self, mu: NDArray[Any], weights: Floats) -> Self:
        other = copy.copy(self)
        other.__dict__.update(mu=mu, weights=weights, parameters=weights)
        return other

    # What `Model` and the estimators ask of a component.

    def distinct_log_probabilities(self, corpus: Corpus) -> Floats:
        return self.system.grove(corpus).log_sums(self.weights)

    def weighted_forest(self, word: Word) -> tuple[Forest, Floats]:
        self.check_symbols(word)
        return self.system.forest(word), self.weights

    def path_from_forest(self, word: Word, rules: list[int]) -> RefinementPath:
        return RefinementPath(self.system, tuple(self.mu.tolist()), tuple(rules), word)

    def parameter_names(self) -> list[str]:
        return [str(rule) for rule in self.system.rules]

    def with_parameters(self, parameters: Floats) -> Self:
        return self._changed(read_only(parameters), parameters)

    def expectation(self, corpus: Corpus) -> tuple[Floats, float]:
        log_probabilities, counts = self.system.grove(corpus).expected_counts(self.weights)
        return corpus.counts @ counts, check_possible(corpus, log_probabilities)

    def sampled_counts(self, corpus: Corpus, rng: np.random.Generator) -> Floats:
        return self.system.grove(corpus).sampled_counts(self.weights, corpus.counts, rng)

    def path_counts(self, paths: Iterable[Any]) -> Floats:
        steps: list[int] = []
        for path in paths:
            is_ours = isinstance(path, RefinementPath) and path.system == self.system
            steps += (path if is_ours else self.path(path)).steps
        return np.bincount(steps, minlength=len(self.mu)).astype(np.float64)

    def to_json(self) -> dict[str, Any]:
        rules = {
            str(rule): str(p) if isinstance(p, Fraction) else p
            for rule, p in zip(self.system.rules, self.mu.tolist(), strict=True)
        }
        return {"start": str(self.system.start), "rules": rules, "fresh": self.system.fresh}

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Component":
        match content:
            case {"start": str(start), "rules": dict(rules), "fresh": bool(fresh)}:
                return cls(start, rules, fresh)
        raise InputError('A component needs "start" (text), "rules" (a mapping) and "fresh".')

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Component)
            and self.system == other.system
            and self.mu.tolist() == other.mu.tolist()
        )

    def __hash__(self) -> int:
        return hash(self.system)

    def __repr__(self) -> str:
        start, rules, fresh = self.to_json().values()
        shown = {rule: p if isinstance(p, str) else float(f"{p:.7g}") for rule, p in rules.items()}
        return f"Component({start!r}, {shown}{', fresh=True' * fresh})"

    def _repr_html_(self) -> str:
        header, row = ["rule θ", *self.system.rules], ["μ(θ)", *self.mu.tolist()]
        return display.table(header, [row], self.system.describe())


def _checked_mu(system: System, given: Iterable[object]) -> tuple[NDArray[Any], Floats]:
    """μ as given (exact if all of it is), and as floats."""
    if not isinstance(given, Iterable) or isinstance(given, Mapping):
        raise InputError(f"μ is a list, with a probability for each rule, not {brief(given)}.")
    mu = [Fraction(p) if isinstance(p, str) and FRACTION.fullmatch(p) else p for p in given]
    if len(mu) != len(system.rules):
        raise InputError(f"There are {len(system.rules)} rules but {len(mu)} probabilities.")
    for rule, p in zip(system.rules, mu, strict=True):
        if not isinstance(p, Real):
            raise InputError(f'μ({rule}) must be a number such as 0.2 or "1/5", not {brief(p)}.')
    weights = read_only(float_array("μ", mu))
    check_distributions(weights, lambda at: f"μ({system.rules[at[0]]})" if at else "The rules' μ")
    exact = [Fraction(p) for p in mu if isinstance(p, Rational)]
    if len(exact) < len(mu):
        return weights, weights
    if sum(exact) != 1:
        raise InputError(f"The rules' μ must sum to 1, not {sum(exact)}.")
    if np.count_nonzero(weights) < sum(map(bool, exact)):
        raise InputError("A probability must be 0 or at least 1e-323, the smallest float.")
    return read_only(np.array(exact, dtype=object)), weights
