"""More pronouns to learn from: repeated names and descriptions, rewritten as pronouns.

GUM has only a few thousand third-person pronouns, and the head soon knows them by heart.
A rewritten mention keeps its entity, so its label is as good as the original's.
"""

import random
from bisect import bisect_right
from itertools import accumulate, pairwise
from typing import Any

from spacy.tokens import Doc, Span

from ..annotations import store
from ..annotations.extensions import get_edus
from ..annotations.mentions import PRONOUN_FAMILIES, get_mentions, group_chains
from ..annotations.relations import get_relations
from ..annotations.types import Mention
from ..formats.gum import ENTITY_TYPES
from ..formats.json import from_json, to_json

SUBJECT, OBJECT, POSSESSIVE = range(3)
CASES = {
    **dict.fromkeys(("nsubj", "nsubj:pass"), SUBJECT),
    **dict.fromkeys(("obj", "iobj", "obl", "obl:agent", "nmod"), OBJECT),
    "nmod:poss": POSSESSIVE,
}
FORMS = {
    "he": ("he", "him", "his"),
    "she": ("she", "her", "her"),
    "it": ("it", "it", "its"),
    "they": ("they", "them", "their"),
}
FAMILY_OF = {word: family[0] for family in PRONOUN_FAMILIES for word in family}
# A writer would use a pronoun only this many tokens after the entity's last mention.
MAX_DISTANCE = 35


def pronominalise(doc: Doc, share: float) -> Doc | None:
    """A copy of an English gold Doc with this share of the suitable mentions rewritten, if any."""
    chosen: list[tuple[Span, str]] = []
    for span, pronoun in sorted(_suitable(doc), key=lambda pair: pair[0].start):
        if random.random() < share and (not chosen or chosen[-1][0].end <= span.start):
            chosen.append((span, pronoun.title() if span[0].is_sent_start else pronoun))
    return _rewrite(doc, chosen) if chosen else None


def _suitable(doc: Doc) -> list[tuple[Span, str]]:
    mentions = get_mentions(doc) or []
    types = {record[:2]: record.fields[0] for record in store.read(doc, ENTITY_TYPES) or []}
    phrases = (p for r in get_relations(doc) or [] for p in (r.arg1, r.arg2, r.connective) if p)
    units = [*(get_edus(doc) or []), *(span for phrase in phrases for span in phrase.spans)]
    edges = {edge for unit in units for edge in (unit.start, unit.end)}
    suitable = []
    for chain in group_chains(mentions):
        for previous, mention in pairwise(chain):
            span = mention.span
            if (
                mention.kind in ("name", "nominal")
                and span.root.dep_ in CASES
                and 0 < span.start - previous.span.end <= MAX_DISTANCE
                and edges.isdisjoint(range(span.start + 1, span.end))
                and (family := _family(mention, chain, types.get(store.bounds(doc, span))))
            ):
                suitable.append((span, FORMS[family][CASES[span.root.dep_]]))
    return suitable


def _family(mention: Mention, chain: list[Mention], entity_type: str | None) -> str | None:
    """The chain's own pronoun, else what number and type allow. A person's is not guessed."""
    for other in chain:
        if other.kind == "pronoun" and other.span.text.lower() in FAMILY_OF:
            return FAMILY_OF[other.span.text.lower()]
    if entity_type in (None, "time") or (
        entity_type == "person" and any(other.kind == "pronoun" for other in chain)
    ):
        return None
    # "In it" is no way to say "in Moscow".
    if entity_type == "place" and mention.span.root.dep_ in ("obl", "nmod"):
        return None
    if mention.head.tag_ in ("NNS", "CC"):
        return "they"
    return "it" if mention.head.tag_ in ("NN", "NNP") and entity_type != "person" else None


def _rewrite(doc: Doc, chosen: list[tuple[Span, str]]) -> Doc:
    data = to_json(doc)
    starts, ends = [span.start_char for span, _ in chosen], [span.end_char for span, _ in chosen]
    shifts = [0, *accumulate(len(word) - len(span.text) for span, word in chosen)]

    def is_removed(offset: int) -> bool:
        i = bisect_right(ends, offset)
        return i < len(starts) and starts[i] < offset

    def move(offset: int) -> int:
        i = bisect_right(ends, offset)
        return (starts[i] if is_removed(offset) else offset) + shifts[i]

    def move_all(value: Any) -> Any:
        if isinstance(value, dict):
            return {
                k: move(v) if k in ("start", "end", "head") else move_all(v)
                for k, v in value.items()
            }
        return [move_all(item) for item in value] if isinstance(value, list) else value

    rewritten = dict(zip(starts, ends, strict=True))
    kept_text = (data["text"][a:b] for a, b in zip([0, *ends], [*starts, None], strict=True))
    words = [*(word for _, word in chosen), ""]
    mentions = [
        {**m, "kind": "pronoun"} if rewritten.get(m["start"]) == m["end"] else m
        for m in data["mentions"]
        if not (is_removed(m["start"]) or is_removed(m["end"]))
    ]
    tokens = [
        (start, rewritten.get(start, end)) for start, end in data["tokens"] if not is_removed(start)
    ]
    # Pronouns outrank other centers, so the gold ranks no longer hold.
    data = move_all({**data, "mentions": mentions, "centers": None, "tokens": None})
    data["text"] = "".join(text + word for text, word in zip(kept_text, words, strict=True))
    data["tokens"] = [(move(start), move(end)) for start, end in tokens]
    return from_json(data, doc.vocab)
