"""Train the topic classifier further, on more text than the encoder has time to learn from.

The encoder is fixed and runs once, as int8. Its sentence vectors then serve for every epoch.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import minibatch
from tqdm import tqdm

from ..encoder.words import Words
from ..models.reading import Array
from ..models.weights import Weights
from .export import export_weights, quantization_samples
from .gold import Gold
from .heads.topics import TopicHead, topic_losses

EPOCHS = 4
LEARN_RATE = 0.002
WEIGHT_DECAY = 0.05
BATCH_DOCS = 8
# A batch's loss counts by its sentences, so that a lone short text does not rule an update.
BATCH_SENTENCES = 250

# A text's pooled sentence vectors, cohesion features, boundaries and section types.
Text = tuple[Array, Array, Array, Array]


def tune_topics(trained: Path, samples: Path, corpora: list[Path], destination: Path) -> None:
    """A corpus that is named twice counts twice."""
    nlp = spacy.load(trained)
    head = topic_head(nlp)
    if "topics" in head.stages:
        weights = export_weights(nlp, quantization_samples(nlp, samples))
        texts = {path: list(encode_texts(nlp, weights, path)) for path in dict.fromkeys(corpora)}
        fit(head, [text for path in corpora for text in texts[path]])
    nlp.to_disk(destination)


def topic_head(nlp: Language) -> TopicHead:
    return nlp.get_pipe("texttiler").model.attrs["get_head"]()  # type: ignore[attr-defined]


def encode_texts(nlp: Language, weights: Weights, corpus: Path) -> Iterator[Text]:
    head, stored = topic_head(nlp), DocBin().from_disk(corpus)
    stage: Any = head.stages["topics"].eval()
    docs: Iterator[Doc] = tqdm(stored.get_docs(nlp.vocab), str(corpus), len(stored), unit="text")
    for batch in minibatch(docs, 2 * BATCH_DOCS):
        golds = [Gold(Example(doc, doc), Words.of(doc)) for doc in batch]
        for gold, vectors in zip(golds, weights.encode(g.words for g in golds), strict=True):
            inputs, is_first, types = head.read_sections(gold)
            with torch.no_grad():
                pooled = stage.pool(torch.tensor(vectors), torch.tensor(inputs["ranges"]))
            yield pooled.half().numpy(), inputs["cohesion"], is_first, types


def fit(head: TopicHead, texts: list[Text]) -> None:
    """Texts of the same number of sentences share a batch, which then needs no padding."""
    stage: Any = head.stages["topics"].train()
    by_length = defaultdict(list)
    for text in random.Random(0).sample(texts, len(texts)):
        by_length[len(text[0])].append(text)
    batches = [batch for group in by_length.values() for batch in minibatch(group, BATCH_DOCS)]
    draw = random.Random(0)
    steps = [batch for _ in range(EPOCHS) for batch in draw.sample(batches, len(batches))]
    optimizer = torch.optim.AdamW(stage.parameters(), LEARN_RATE, weight_decay=WEIGHT_DECAY)
    for step, batch in enumerate(tqdm(steps, desc="Training topics", unit="batch")):
        progress = (step + 1) / len(steps)
        optimizer.param_groups[0]["lr"] = LEARN_RATE * min(10 * progress, 1 - progress)
        pooled, cohesion, is_first, types = (np.stack(part, 1) for part in zip(*batch, strict=True))
        boundaries, type_logits = stage.classify(
            torch.tensor(pooled).float(), torch.tensor(cohesion)
        )
        loss: Any = sum(topic_losses(boundaries, type_logits, is_first, types))
        optimizer.zero_grad()
        (loss * is_first.size / BATCH_SENTENCES).backward()
        optimizer.step()
