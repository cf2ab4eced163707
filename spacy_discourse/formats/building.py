"""Docs from what files hold: tokens, units, or a text with offsets."""

import re
from collections.abc import Iterable
from itertools import accumulate, pairwise

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ..annotations.store import span_at
from .files import check_length

VISIBLE = re.compile(r"\S")


def doc_from_tokens(vocab: Vocab, forms: list[str], spaces: list[str], before: str = "") -> Doc:
    """`spaces` is the white space after each form, and `before` that before the first."""
    tokens = [(before, False)] if before else []
    for form, space in zip(forms, spaces, strict=True):
        tokens.append((form, space.startswith(" ")))
        if rest := space.removeprefix(" "):
            tokens.append((rest, False))
    return Doc(vocab, words=[word for word, _ in tokens], spaces=[space for _, space in tokens])


def doc_with_cuts(nlp: Language, text: str, cuts: Iterable[int]) -> Doc:
    """Tokenized so that no word runs across one of these offsets."""
    inner = (c for c in cuts if 0 < c < len(text) and len(text[c - 1 : c + 1].strip()) == 2)
    edges = [0, *sorted(set(inner)), len(check_length(text, nlp))]
    tokens = [token for a, b in pairwise(edges) for token in nlp.make_doc(text[a:b])]
    spaces = [bool(token.whitespace_) for token in tokens]
    return Doc(nlp.vocab, words=[token.text for token in tokens], spaces=spaces)


def doc_from_units(nlp: Language, units: list[str], raw: str | None) -> tuple[Doc, list[Span]]:
    """A Doc and a Span for each unit. With `raw`, the Doc has that text's white space."""
    text = _joined(units) if raw is None else raw
    places = [match.start() for match in VISIBLE.finditer(check_length(text, nlp))]
    visible = ["".join(unit.split()) for unit in units]
    edges = [0, *accumulate(map(len, visible))]
    given = "".join(text.split())
    if given != "".join(visible):
        differing = (i for i, unit in enumerate(visible) if not given.startswith(unit, edges[i]))
        number = next(differing, len(units) - 1)
        raise ValueError(f"unit {number + 1} differs from the raw text by more than white space.")
    bounds = [(places[first], places[stop - 1] + 1) for first, stop in pairwise(edges)]
    doc = doc_with_cuts(nlp, text, (start for start, _ in bounds))
    return doc, [span_at(doc, start, end) for start, end in bounds]


def _joined(units: list[str]) -> str:
    """One space stands between two units, unless one of them has a blank line on that side."""
    parts = [unit.strip() for unit in units[:1]]
    for before, unit in pairwise(units):
        sides = before[len(before.rstrip()) :], unit[: len(unit) - len(unit.lstrip())]
        is_paragraph = any(side.count("\n") > 1 for side in sides)
        parts += ["\n\n" if is_paragraph else "\n" if sides == ("", "\n") else " ", unit.strip()]
    return "".join(parts)
