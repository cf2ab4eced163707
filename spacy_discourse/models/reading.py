"""What the encoder made of one Doc, with the heads that can interpret it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc, Span

from ..annotations.sentences import sentence_ids
from ..encoder.words import Floats, Ints, Words

Array = NDArray[Any]
Labels = Mapping[str, list[Any]]

# Few enough that a batch of pairs stays near the processor's cache.
BATCH_ROWS = 64
# Added to the logit of a choice that is not allowed.
MASKED = -1e4


class Network(Protocol):
    """Named stages from arrays to arrays: PyTorch modules in training, ONNX graphs after."""

    @property
    def labels(self) -> Labels: ...

    def run(self, stage: str, **inputs: Array) -> list[Array]: ...

    def run_each(self, stage: str, batches: list[dict[str, Array]]) -> list[list[Array]]: ...


@dataclass(frozen=True)
class Reading:
    doc: Doc
    words: Words
    vectors: Floats  # a row for each word
    network: Network

    @cached_property
    def boundaries(self) -> Floats:
        """Each word's boundary tags, which both sentences and EDUs are read from."""
        return softmax(self.network.run("boundaries", vectors=self.vectors)[0])

    def span(self, start: int, end: int) -> Span:
        return self.words.span(self.doc, start, end)

    def sentence_ids(self) -> Ints:
        return sentence_ids(self.doc, self.words.tokens)


def run_batched(
    network: Network, stage: str, rows: Mapping[str, Array], **shared: Array
) -> list[Array]:
    """Run a stage on a few rows at a time, so that its memory does not grow with the Doc."""
    count = len(next(iter(rows.values())))
    if count <= BATCH_ROWS:
        return network.run(stage, **shared, **rows)
    size = -(-count // -(-count // BATCH_ROWS))
    batches = [
        shared | {k: v[i : i + size] for k, v in rows.items()} for i in range(0, count, size)
    ]
    return [np.concatenate(parts) for parts in zip(*network.run_each(stage, batches), strict=True)]


def softmax(logits: Array) -> Floats:
    # SciPy's has a cost for each call that a short text would feel.
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def log_softmax(logits: Array) -> Floats:
    return np.log(softmax(logits) + 1e-30)


def best_ranges(firsts: Floats, lasts: Floats) -> tuple[Ints, Ints, Floats]:
    """For each row, the first and last column, in order, with the best sum; and that sum."""
    totals = np.maximum.accumulate(firsts, axis=1) + lasts
    last = totals.argmax(axis=1)
    allowed = np.arange(firsts.shape[1]) <= last[:, None]
    return np.where(allowed, firsts, -np.inf).argmax(axis=1), last, totals.max(axis=1)


def best_of_best_group(probabilities: Floats, groups: list[Any]) -> tuple[Ints, Floats]:
    """For each row, the likeliest label of the likeliest group, and that label's probability.

    Fine labels split the probability of their class, which a plain argmax would then miss.
    """
    numbers = {group: i for i, group in enumerate(dict.fromkeys(groups))}
    group_of = np.array([numbers[group] for group in groups])
    totals = probabilities @ (group_of[:, None] == np.arange(len(numbers)))
    masked = probabilities * (group_of == totals.argmax(axis=1)[:, None])
    return masked.argmax(axis=1), masked.max(axis=1)


def opens(ids: Ints) -> NDArray[np.bool_]:
    """Where a sequence of group numbers moves to a new group."""
    # Not `np.diff`, whose cost for each call a short text would feel.
    return ids != np.append(-1, ids[:-1])
