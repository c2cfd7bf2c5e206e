"""Probabilistic finite-state grammars (Esin and Shlezinger, 1977), and hidden Markov models."""

from hiddenpaths.grammars.grammar import Factors, Grammar
from hiddenpaths.grammars.hmm import HMM
from hiddenpaths.grammars.path import StatePath, StatePaths
from hiddenpaths.grammars.reading import Reading

__all__ = ["HMM", "Factors", "Grammar", "Reading", "StatePath", "StatePaths"]
