"""A trained classifier of pairs: tables of numbers by feature, saved as plain arrays."""

import io
import json
import zipfile
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from ..models.reading import Array, softmax
from .cues import Cues
from .features import FEATURES, Keys

FORMAT_VERSION = 1
NO_RELATIONS = ("no-relation-same-text", "no-relation-different-texts")
SAITO_FEATURES = ("content_pairs", "phrasal_patterns")


class Table(NamedTuple):
    """Sorted feature keys, a row with a number for each label under each, and one such row more."""

    keys: Keys
    rows: Array
    base: Array

    def total(self, keys: Keys) -> Array:
        places = self.keys.searchsorted(keys)
        inside = places < len(self.keys)
        return self.rows[places[inside][self.keys[places[inside]] == keys[inside]]].sum(axis=0)


@dataclass(frozen=True)
class PairModel:
    """Naive Bayes and boosted stumps are both sums of rows. Saito's tables hold counts."""

    learner: str
    lang: str
    labels: list[str]
    cues: Cues
    # The pipeline whose tags it was trained with, if it reads any.
    tagger: str | None
    tables: dict[str, Table]

    def predict(self, first: Span, second: Span) -> tuple[str, float]:
        def total(name: str) -> Array:
            return self.tables[name].total(FEATURES[name](first, second))

        if self.learner == "saito":
            scores = saito_scores(*((total(n), self.tables[n].base) for n in SAITO_FEATURES))
        else:
            [(name, table)] = self.tables.items()
            scores = softmax(total(name) + table.base)
        return self.labels[scores.argmax()], float(scores.max())

    def among(self, labels: set[str]) -> "PairModel":
        """The model that chooses among these labels only."""
        kept = [i for i, label in enumerate(self.labels) if label in labels]
        tables = {n: Table(t.keys, t.rows[:, kept], t.base[kept]) for n, t in self.tables.items()}
        return replace(self, labels=[self.labels[i] for i in kept], tables=tables)

    def check(self, doc: Doc) -> None:
        if doc.lang_ != self.lang:
            raise ValueError(f"This word-pair model is for {self.lang!r}, and not {doc.lang_!r}.")
        if self.tagger and not doc.has_annotation("TAG"):
            raise ValueError(
                f"This word-pair model reads tags. Add it to the end of {self.tagger}."
            )

    def to_bytes(self) -> bytes:
        fields = {name: getattr(self, name) for name in ("learner", "lang", "labels", "tagger")}
        header = {"format": FORMAT_VERSION, **fields, "cues": self.cues.labels}
        arrays: dict[str, Any] = {
            f"{name}.{part}": array
            for name, table in self.tables.items()
            for part, array in table._asdict().items()
        }
        data = io.BytesIO()
        np.savez_compressed(data, header=json.dumps(header), **arrays)
        return data.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "PairModel":
        try:
            arrays = np.lib.npyio.NpzFile(io.BytesIO(data))
            header = json.loads(str(arrays["header"]))
            if header.pop("format") > FORMAT_VERSION:
                raise ValueError("it was saved by a newer release of spacy-discourse")
            tables = {
                name: Table(*(arrays[f"{name}.{part}"] for part in Table._fields))
                for name in FEATURES
                if f"{name}.keys" in arrays
            }
            return cls(**header | {"cues": Cues(header["cues"]), "tables": tables})
        except (zipfile.BadZipFile, KeyError, TypeError) as error:
            raise ValueError(f"it is not a word-pair model ({error!r})") from error


def saito_scores(words: tuple[Array, Array], patterns: tuple[Array, Array]) -> Array:
    """From each view's counts by label, and each label's share of all counts in training.

    A view decides if the same label is first by its counts and by its counts over that share.
    Word pairs are asked first. If neither decides, the second score of the word pairs does,
    among the labels that have a matching pattern.
    """
    for counts, shares in (words, patterns):
        if counts.any() and counts.argmax() == (counts / shares).argmax():
            return counts / shares / (counts / shares).sum()
    scores = (words[0] / words[1] + 1e-9) * (patterns[0] > 0 if patterns[0].any() else 1)
    return scores / scores.sum()
