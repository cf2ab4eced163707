"""Train the topic classifier, on a fixed encoder.

The encoder runs once, as int8. Its sentence vectors then serve for every epoch.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.util import minibatch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus
from tqdm import tqdm

from ..annotations.extensions import get_segments
from ..annotations.partitions import get_partition
from ..annotations.sentences import punctuated_starts
from ..encoder.words import Words
from ..models.reading import Array
from ..models.topics import find_terms, number_stems, number_terms, topic_inputs
from ..models.weights import Weights
from .corpora.topics import PARAGRAPHS
from .export import export_weights, quantization_samples
from .heads.base import UNKNOWN, cross_entropy
from .heads.topics import pool_sentences
from .term_vectors import choose_terms, embed_terms

EPOCHS = 3
LEARN_RATE = 0.003
WEIGHT_DECAY = 0.05
BATCH_DOCS = 16
# A batch's loss counts by its sentences, so that a lone short text does not rule an update.
BATCH_SENTENCES = 250
# Where paragraphs start is only learned alongside, since there are more of them.
PARAGRAPH_WEIGHT = 0.3
TYPE_WEIGHT = 0.4
# A cut that is a little off is nearly right, so runs of this many gaps are judged too.
RUNS, RUN_WEIGHT = (3, 8), 2.0
# Training texts have too many sections, since they are cut short and some subsections pass for
# sections. On dev, the log odds of a boundary come out about this much too high.
EXCESS_LOG_ODDS = 0.2


class Text(NamedTuple):
    """The arrays have a row for each sentence."""

    pooled: Array
    ranges: Array
    cohesion: Array
    terms: list[str]  # of each word
    opens: Array  # a section, and a paragraph
    types: Array


class _Example(NamedTuple):
    rows: Array
    features: Array
    opens: Array
    types: Array


def tune_topics(
    trained: Path, samples: Path, corpora: list[Path], destination: Path, limit: int | None
) -> None:
    """A corpus that is named twice counts twice. Each gives at most `limit` texts."""
    nlp = spacy.load(trained)
    weights = export_weights(nlp, quantization_samples(nlp, samples))
    texts = {}
    for path in dict.fromkeys(corpora):
        stored = DocBin().from_disk(path)
        count = min(len(stored), limit or len(stored))
        docs = tqdm(islice(stored.get_docs(nlp.vocab), count), str(path), count, unit="text")
        texts[path] = list(encode_texts(weights, docs))
    if chosen := [text for path in corpora for text in texts[path]]:
        fit(nlp, chosen)
    nlp.to_disk(destination)


def encode_texts(weights: Weights, docs: Iterable[Doc]) -> Iterator[Text]:
    for batch in minibatch((doc for doc in docs if get_segments(doc)), BATCH_DOCS):
        texts = [Words.of(doc) for doc in batch]
        for doc, words, vectors in zip(batch, texts, weights.encode(texts), strict=True):
            segments = get_segments(doc) or []
            sections, paragraphs = (
                np.array([words.range_of(span)[0] for span in spans])
                for spans in (segments, get_partition(doc, PARAGRAPHS) or segments)
            )
            # With sections alone, a sentence that follows no full stop would give one away.
            starts = np.union1d(np.flatnonzero(punctuated_starts(doc, words)), paragraphs)
            terms = list(map(sys.intern, find_terms(doc, words)))
            inputs = topic_inputs(number_stems(terms), words.gaps, starts)
            pooled = pool_sentences(torch.tensor(vectors.wait()), torch.tensor(inputs["ranges"]))
            opens = np.column_stack((np.isin(starts, sections), np.isin(starts, paragraphs)))
            types = np.array([s.label_ for s in segments])[opens[:, 0].cumsum() - 1]
            yield Text(pooled.half().numpy(), **inputs, terms=terms, opens=opens, types=types)


def fit(nlp: Language, texts: list[Text]) -> None:
    """Give the pipeline's `texttiler` a new classifier."""
    torch.manual_seed(0)
    head = nlp.get_pipe("texttiler").model.attrs["get_head"]()  # type: ignore[attr-defined]
    names = sorted({str(name) for text in texts for name in set(text.types)} - {""})
    terms = choose_terms(text.terms for text in texts)
    head.build(head.width, {"section_types": names, "topic_terms": terms})
    ensemble = head.stages["topics"].cpu().train()
    ensemble.term_vectors[1:] = embed_terms(nlp.get_pipe("transformer").model, terms)  # type: ignore[attr-defined]

    def describe(text: Text) -> _Example:
        inputs = text.ranges, text.cohesion, number_terms(text.terms, terms)
        pooled = torch.tensor(text.pooled).float()
        rows, features = ensemble.describe(pooled, *map(torch.tensor, inputs))
        types = np.where(text.types == "", UNKNOWN, np.searchsorted(names, text.types))
        return _Example(rows.half().numpy(), features.numpy(), text.opens, types)

    examples = list(map(describe, texts))
    for seed, member in enumerate(ensemble.members):
        _fit_member(member, examples, random.Random(seed))


def _fit_member(stage: Any, examples: list[_Example], draw: random.Random) -> None:
    steps = [batch for _ in range(EPOCHS) for batch in _batches(examples, draw)]
    optimizer = torch.optim.AdamW(stage.parameters(), weight_decay=WEIGHT_DECAY)
    for step, batch in enumerate(tqdm(steps, desc="Training topics", unit="batch")):
        optimizer.param_groups[0]["lr"] = (
            LEARN_RATE * min(10 * (step + 1), len(steps) - step) / len(steps)
        )
        rows, features, opens, types = (np.stack(part, 1) for part in zip(*batch, strict=True))
        logits, type_logits = stage.classify(torch.tensor(rows).float(), torch.tensor(features))
        loss = _boundary_loss(logits[1:], torch.tensor(opens[1:]).float())
        loss += TYPE_WEIGHT * cross_entropy(type_logits, types)
        optimizer.zero_grad()
        (loss * types.size / BATCH_SENTENCES).backward()
        optimizer.step()
    stage.boundaries[-1].bias.data[0] -= EXCESS_LOG_ODDS


def _batches(texts: list[_Example], draw: random.Random) -> list[list[_Example]]:
    """Texts of the same number of sentences share a batch, which then needs no padding."""
    by_length = defaultdict(list)
    for text in draw.sample(texts, len(texts)):
        by_length[len(text.rows)].append(text)
    by_length.pop(1, None)
    batches = [batch for group in by_length.values() for batch in minibatch(group, BATCH_DOCS)]
    return draw.sample(batches, len(batches))


def _boundary_loss(logits: Tensor, opens: Tensor) -> Tensor:
    loss = 2 * binary_cross_entropy_with_logits(logits, opens, torch.tensor([1, PARAGRAPH_WEIGHT]))
    for size in (size for size in RUNS if size <= len(logits)):
        log_uncut = -softplus(logits[..., 0]).unfold(0, size, 1).sum(dim=-1)
        is_cut = opens[..., 0].unfold(0, size, 1).any(dim=-1)
        likelihood = torch.where(is_cut, (1e-6 - log_uncut.expm1()).log(), log_uncut)
        loss -= RUN_WEIGHT / size * likelihood.mean()
    return loss
