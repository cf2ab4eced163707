"""Mine a folder, train each learner, and score it on mined and on unmarked pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
import spacy
import srsly
from spacy.language import Language
from spacy.tokens import DocBin, Span
from tqdm import tqdm

from ...algorithms.primitives import sense_levels
from ...annotations.relations import get_relations
from ...word_pairs.cues import Cues, trimmed
from ...word_pairs.model import PairModel
from .learners import LEARNERS, SpanPairs
from .mining import Pair, mine

# The components that the learners' features do not read.
UNUSED = ("parser", "ner", "lemmatizer")


def mine_to_disk(pipeline: str, texts: Path, cue_list: Path, output: Path, limit: int) -> None:
    pairs = list(mine(_load(pipeline), texts, Cues.of(srsly.read_yaml(cue_list)), limit))
    output.mkdir(parents=True, exist_ok=True)
    srsly.write_jsonl(output / "pairs.jsonl", (pair._asdict() for pair in pairs))
    print(dict(Counter(pair.label for pair in pairs)))


def learn(pipeline: str, cue_list: Path, output: Path, treebank: Path | None) -> dict[str, Any]:
    """Save a model for each learner. Its scores are means over the labels of their recall."""
    nlp, listed = _load(pipeline), srsly.read_yaml(cue_list)
    mined = [Pair(**fields) for fields in srsly.read_jsonl(output / "pairs.jsonl")]
    training = [pair for pair in mined if not pair.held_out]
    labels = sorted({pair.label for pair in training})
    if len(labels) < 3:
        raise ValueError(f"Only {labels} were mined. Use more text, or more cues.")
    tests = {"mined": [pair for pair in mined if pair.held_out]}
    if treebank and any("senses" in places for places in listed.values()):
        tests["unmarked"] = list(_unmarked_pairs(nlp, treebank, listed))
        # The same choice as among the unmarked ones.
        shared = {pair.label for pair in tests["unmarked"]}
        tests["mined, same labels"] = [pair for pair in tests["mined"] if pair.label in shared]
    spans = _spans(nlp, {pair for pairs in (training, *tests.values()) for pair in pairs})
    tagger = pipeline if spans[training[0]][0].doc.has_annotation("TAG") else None
    scores: dict[str, Any] = {"pairs": {name: len(pairs) for name, pairs in tests.items()}}
    scores["chance"] = {name: 1 / max(1, len({p.label for p in ps})) for name, ps in tests.items()}
    for learner, fit in LEARNERS.items():
        tables = fit(
            [spans[p] for p in training], np.array([labels.index(p.label) for p in training])
        )
        needs = tagger if learner == "boosted" else None
        model = PairModel(learner, nlp.vocab.lang, labels, Cues.of(listed), needs, tables)
        (output / f"{learner}.npz").write_bytes(model.to_bytes())
        scores[learner] = {
            n: _recall(model, ps, [spans[p] for p in ps]) for n, ps in tests.items() if ps
        }
    srsly.write_json(output / "scores.json", scores)
    return scores


def _load(pipeline: str) -> Language:
    return spacy.load(pipeline, exclude=UNUSED)


def _spans(nlp: Language, pairs: Iterable[Pair]) -> dict[Pair, tuple[Span, Span]]:
    texts = sorted({text for pair in pairs for text in (pair.first, pair.second)})
    docs = dict(zip(texts, nlp.pipe(tqdm(texts, desc="Tagging", unit="span")), strict=True))
    return {pair: (docs[pair.first][:], docs[pair.second][:]) for pair in pairs}


def _unmarked_pairs(nlp: Language, treebank: Path, listed: dict[str, Any]) -> Iterable[Pair]:
    """The implicit relations whose sense the cue list names under a label's `senses`."""
    label_of = {s: label for label, places in listed.items() for s in places.get("senses", [])}
    for doc in DocBin().from_disk(treebank).get_docs(nlp.vocab):
        for relation in get_relations(doc) or []:
            labels = [label_of[s] for s in sense_levels(relation.sense or "") if s in label_of]
            if relation.type == "Implicit" and labels:
                sides = (
                    doc[a.spans[0].start : a.spans[-1].end] for a in (relation.arg1, relation.arg2)
                )
                first, second = (trimmed(side).text for side in sides)
                yield Pair(labels[-1], first, second, True)


def _recall(model: PairModel, pairs: list[Pair], spans: SpanPairs) -> float:
    """The model chooses among the labels that these pairs have."""
    among = model.among({pair.label for pair in pairs})
    right = defaultdict(list)
    for pair, sides in zip(pairs, spans, strict=True):
        right[pair.label].append(among.predict(*sides)[0] == pair.label)
    return mean(sum(row) / len(row) for row in right.values())
