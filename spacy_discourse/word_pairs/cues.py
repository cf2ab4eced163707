"""A list of cues that each signal one relation, and finding them in sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Span

PLACES = ("between", "within", "fronted")
COMMAS = frozenset(",、，")


@dataclass(frozen=True)
class Cues:
    """By place, each cue's label.

    A cue `between` opens the second of two sentences, one `within` splits a sentence, and a
    `fronted` one opens a sentence whose first comma ends the cue's clause.
    """

    labels: dict[str, dict[str, str]]

    @classmethod
    def of(cls, listed: Any) -> "Cues":
        """From `{label: {place: [cue, …]}}`."""
        labels: dict[str, dict[str, str]] = {place: {} for place in PLACES}
        if not isinstance(listed, dict) or not all(isinstance(v, dict) for v in listed.values()):
            raise ValueError(f"Cues are listed under a label, and then under one of {PLACES}.")
        for label, places in listed.items():
            for place, cues in places.items():
                if place == "senses":
                    continue
                is_words = isinstance(cues, list) and all(isinstance(c, str) and c for c in cues)
                if place not in PLACES or not is_words:
                    raise ValueError(f"{label}: {place} must be one of {PLACES}, and list words.")
                for cue in map(str.lower, cues):
                    if labels[place].setdefault(cue, label) != label:
                        raise ValueError(f"The cue {cue!r} is ambiguous: it has two labels.")
        return cls(labels)

    def opening(self, span: Span, place: str) -> tuple[str, Span] | None:
        """The label and the tokens of the longest cue that this text starts with."""
        cues = self.labels[place]
        longest = max(map(len, cues), default=0)
        found, text = None, ""
        # By characters, since a tokenizer may cut a cue differently in context.
        for token in span:
            text += token.lower_
            if len(text) > longest:
                break
            if text in cues:
                found = cues[text], span.doc[span.start : token.i + 1]
            text += token.whitespace_
        return found

    def split(self, sentence: Span) -> Iterator[tuple[str, Span, Span]]:
        """Labelled pairs of clauses of one sentence, the cue's clause second and without it."""
        doc = sentence.doc
        if found := self.opening(sentence, "fronted"):
            label, cue = found
            comma = next((t.i for t in doc[cue.end : sentence.end] if t.text in COMMAS), None)
            if comma:
                yield label, doc[comma : sentence.end], doc[cue.end : comma]
        starts = tuple(cue[0] for cue in self.labels["within"])
        for token in sentence[1:]:
            rest = doc[token.i : sentence.end] if token.lower_.startswith(starts) else None
            if rest and (found := self.opening(rest, "within")):
                yield found[0], doc[sentence.start : token.i], doc[found[1].end : sentence.end]


def trimmed(span: Span) -> Span:
    """Without the punctuation at its ends, which would give a removed cue's place away."""
    inner = [token.i for token in span if not (token.is_punct or token.is_space)]
    return span.doc[inner[0] : inner[-1] + 1] if inner else span[:0]
