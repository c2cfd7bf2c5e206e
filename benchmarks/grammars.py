"""Grammars against hmmlearn, dynamax and pomegranate: EM, scoring and decoding.

    python benchmarks/grammars.py [PEER ...]

Everything is float64, and compile time is left out. The peers get ready-made integer arrays; we
start from Python strings. Answers that disagree end the run.
"""

import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import chain, groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.testing import assert_allclose

import hiddenpaths as hp

ITERATIONS = 10
EM_GOALS = {  # (words, length, states, symbols): times hmmlearn
    (100, 10, 2, 3): 10,
    (10_000, 20, 4, 8): 20,
    (1, 50_000, 2, 27): 3,
    (1_000, 100, 16, 16): 15,
    (200, 200, 64, 32): 15,
}
GOAL = 2  # times any peer, at anything
TOO_QUICK = 1e-4  # a peer that takes fewer seconds is only reported
SECONDS_A_TIMING = 1.0
MOST_LENGTHS = 10  # dynamax compiles its step afresh for each length of word

# For each verb: the call to time, and a function from its result to a log-probability to compare.
Calls = dict[str, tuple[Callable[[], Any], Callable[[Any], float]]]


class Job(NamedTuple):
    name: str
    hmm: hp.HMM
    codes: list[np.ndarray]
    form: str = "hmm"  # how we hold the model: as an "hmm", by "edges", or "by position"
    em_goal: int = GOAL

    @property
    def words(self) -> list[str]:
        return ["".join(self.hmm.symbols[code] for code in word) for word in self.codes]

    @property
    def batches(self) -> list[np.ndarray]:
        """The words as an array for each length, which is how dynamax and pomegranate take them."""
        by_length = groupby(sorted(self.codes, key=len), len)
        return [np.array(list(words))[..., None] for _, words in by_length]

    def with_tables(self, start: Any, transition: Any, emission: Any) -> hp.HMM:
        return hp.Grammar.from_hmm(start, transition, emission, self.hmm.symbols)


def random_job(
    rng: np.random.Generator, name: str, lengths: Any, states: int, symbols: int, **more: Any
) -> Job:
    hmm = hp.HMM.random(states, [chr(ord("A") + v) for v in range(symbols)], seed=rng)
    codes = [rng.integers(symbols, size=n) for n in lengths]
    return Job(f"{name}, {states} states, {symbols} symbols", hmm, codes, **more)


def jobs() -> Iterator[Job]:
    rng = np.random.default_rng(0)
    job = partial(random_job, rng)
    for (words, length, states, symbols), goal in EM_GOALS.items():
        yield job(f"{words:,} × {length:,}", [length] * words, states, symbols, em_goal=goal)
    yield job("1 × 20,000", [20_000], 24, 4)
    yield job("1,000 × 10", [10] * 1_000, 2, 3)  # our worst shape: many words, little work in each
    yield job("600 of six lengths", rng.choice([3, 5, 10, 20, 50, 200], 600), 5, 6)
    ragged = 1 + rng.geometric(1 / 39, 2_000)  # pomegranate fails on a word of one symbol
    yield job("2,000 ragged, mean 40", ragged, 7, 12)
    dense = job("left to right, 50 × 2,000", [2_000] * 50, 12, 8)
    forwards = 0.95 * np.eye(12) + 0.05 * np.eye(12, k=1)
    forwards[-1, -1] = 1
    yield dense._replace(hmm=dense.with_tables(np.eye(12)[0], forwards, dense.hmm.emission))
    yield job("free edges, 1,000 × 100", [100] * 1_000, 15, 16, form="edges")
    yield job("by position, 1,000 × 64", [64] * 1_000, 4, 3, form="by position")


def ours(job: Job) -> Calls:
    model, words = job.hmm, job.words
    if job.form != "hmm":
        rules = model.rules if job.form == "edges" else [model.rules] * len(words[0])
        model = hp.Grammar(model.start, rules, model.symbols)
    return {
        "EM": (
            lambda: hp.em(model, words, iterations=ITERATIONS, tolerance=0),
            lambda fit: fit.log_likelihoods[-1],
        ),
        "scoring": (lambda: model.log_probabilities(words), np.sum),
        "decoding": (lambda: model.decode(words), lambda ps: sum(p.log_probability for p in ps)),
    }


def total(batches: Any) -> float:
    return sum(float(batch.sum()) for batch in batches)


def path_score(job: Job, paths: Any) -> float:
    """Best paths may tie, so compare their probabilities."""
    paths = chain.from_iterable(np.asarray(batch).tolist() for batch in paths)
    pairs = zip(sorted(job.words, key=len), paths, strict=True)
    return sum(path.log_probability for path in job.hmm.paths_through(pairs))


def hmmlearn(job: Job) -> Calls:
    from hmmlearn.hmm import CategoricalHMM

    logging.getLogger("hmmlearn").setLevel(logging.ERROR)
    data = np.concatenate(job.codes)[:, None], [len(word) for word in job.codes]

    def fresh() -> Any:
        states, symbols = job.hmm.emission.shape
        options = {"n_iter": ITERATIONS, "tol": -np.inf, "implementation": "scaling"}
        peer = CategoricalHMM(states, n_features=symbols, init_params="", **options)
        peer.startprob_, peer.transmat_ = job.hmm.initial.copy(), job.hmm.transition.copy()
        peer.emissionprob_ = job.hmm.emission.copy()
        return peer

    def score(fit: Any) -> float:
        """It leaves a row of zeros for a state that is never left, and then will not score."""
        whole = fit.transmat_.any(axis=1).all() and fit.emissionprob_.any(axis=1).all()
        return fit.score(*data) if whole else np.nan

    peer = fresh()
    return {
        "EM": (lambda: fresh().fit(*data), score),
        "scoring": (lambda: peer.score(*data), float),
        "decoding": (lambda: peer.decode(*data), lambda found: found[0]),
    }


def dynamax(job: Job) -> Calls:
    import jax

    jax.config.update("jax_enable_x64", True)
    from dynamax.hidden_markov_model import CategoricalHMM

    states, symbols = job.hmm.emission.shape
    flat = {"initial_probs_concentration": 1.0, "transition_matrix_concentration": 1.0}
    peer = CategoricalHMM(states, 1, symbols, emission_prior_concentration=1.0, **flat)
    tables = job.hmm.initial, job.hmm.transition, job.hmm.emission[:, None]
    names = "initial_probs", "transition_matrix", "emission_probs"
    first, free = peer.initialize(**dict(zip(names, map(jax.numpy.array, tables), strict=True)))
    data = [jax.numpy.array(batch) for batch in job.batches]

    def on_every_batch(verb: Any) -> Any:
        return jax.jit(lambda now, data: [jax.vmap(verb, (None, 0))(now, batch) for batch in data])

    verbs = peer.marginal_log_prob, peer.most_likely_states, peer.e_step
    score, decode, expect = map(on_every_batch, verbs)

    def step(now: Any, data: Any) -> Any:
        memory = peer.initialize_m_step_state(now, free)
        counts = [counts for counts, _ in expect(now, data)]
        joined = jax.tree.map(lambda *parts: jax.numpy.concatenate(parts), *counts)
        return peer.m_step(now, free, joined, memory)[0]

    @jax.jit  # the whole loop, as in its own fit_em, which would compile afresh at every call
    def fit_em(start: Any, data: Any) -> Any:
        return jax.lax.fori_loop(0, ITERATIONS, lambda _, now: step(now, data), start)

    def ready(batches: Any) -> Any:
        return [batch.block_until_ready() for batch in batches]

    def em() -> Any:
        return jax.block_until_ready(fit_em(first, data))

    return {
        "EM": (em, lambda fit: total(score(fit, data))),
        "scoring": (lambda: ready(score(first, data)), total),
        "decoding": (lambda: ready(decode(first, data)), lambda paths: path_score(job, paths)),
    }


def pomegranate(job: Job) -> Calls:
    """Its M-step always learns stop probabilities too, so we take them out after each step."""
    import torch
    from pomegranate.distributions import Categorical
    from pomegranate.hmm import DenseHMM

    torch.set_default_dtype(torch.float64)
    data, states = [torch.tensor(batch) for batch in job.batches], len(job.hmm.initial)

    def fresh() -> Any:
        emissions = [Categorical(torch.tensor(row[None])) for row in job.hmm.emission]
        edges, starts = torch.tensor(job.hmm.transition), torch.tensor(job.hmm.initial)
        peer = DenseHMM(emissions, edges=edges, starts=starts, ends=torch.ones(states) / states)
        peer.ends.zero_()
        return peer

    def em() -> Any:
        peer = fresh()
        for _ in range(ITERATIONS):
            for batch in data:
                peer.summarize(batch)
            peer.from_summaries()
            peer.ends.zero_()
            peer.edges.copy_(peer.edges.log_softmax(dim=1))
        return peer

    peer = fresh()
    return {
        "EM": (em, lambda fit: total(map(fit.log_probability, data))),
        "scoring": (lambda: list(map(peer.log_probability, data)), total),
        "decoding": (lambda: list(map(peer.viterbi, data)), lambda paths: path_score(job, paths)),
    }


PEERS = {"hmmlearn": hmmlearn, "dynamax": dynamax, "pomegranate": pomegranate}


def measure(
    call: Callable[[], Any], answer: Callable[[Any], float], seconds: float, compiles: bool = True
) -> tuple[float, float]:
    """The best of several timings, not counting a first call that `compiles`; and the answer."""
    if compiles:
        call()
    times: list[float] = []
    while sum(times) < seconds and len(times) < 200:
        began = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - began)
    return min(times), answer(result)


def rows(
    jobs: Iterable[Job], peers: Iterable[str] = PEERS, seconds: float = SECONDS_A_TIMING
) -> Iterator[dict[str, Any]]:
    """A row for each job, verb and installed peer. `goal` is the speed-up wanted, or None."""
    for job in jobs:
        mine = {verb: measure(*calls, seconds) for verb, calls in ours(job).items()}
        for name in filter(find_spec, peers):
            # Where some rules are forbidden, dynamax's answers differ from the other three's.
            if name == "dynamax" and (
                len(job.batches) > MOST_LENGTHS or not job.hmm.transition.all()
            ):
                continue
            for verb, calls in PEERS[name](job).items():
                theirs, answer = measure(*calls, seconds, compiles=name == "dynamax")
                # In another form we fit a larger model, and get further. A peer's EM may end in NaN
                # on very little text. In both cases we must still beat the peer's time.
                if verb != "EM" or (job.form == "hmm" and not np.isnan(answer)):
                    assert_allclose(
                        mine[verb][1], answer, 1e-7, 1e-9, err_msg=f"{job.name}: {name}, {verb}"
                    )
                goal = job.em_goal if (verb, name) == ("EM", "hmmlearn") else GOAL
                yield {
                    "job": f"{verb}: {job.name}",
                    "ours": mine[verb][0],
                    "peer": name,
                    "peer_seconds": theirs,
                    "goal": goal if theirs >= TOO_QUICK else None,
                }


if __name__ == "__main__":
    for row in rows(jobs(), sys.argv[1:] or PEERS):
        ratio = row["peer_seconds"] / row["ours"]
        print(
            f"{row['job']:<60}{row['ours'] * 1e3:9.3f} ms  {row['peer']:<12}"
            f"{row['peer_seconds'] * 1e3:10.3f} ms {ratio:7.1f}×  goal {row['goal']}"
            + ("  MISSED" if ratio < (row["goal"] or 0) else ""),
            flush=True,
        )
