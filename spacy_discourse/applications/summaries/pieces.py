"""The wording of a chosen sentence."""

from dataclasses import dataclass

from spacy.tokens import Span

from ..resolving import Replacement
from .units import Unit

CUT_MARK = "…"


@dataclass(frozen=True)
class Piece:
    """One sentence of a summary: its text, the runs of the source, and what was changed in them."""

    text: str
    spans: list[Span]
    edits: list[Replacement]

    @property
    def words(self) -> int:
        return len(self.text.split())


def write_piece(unit: Unit, edits: list[Replacement], unmarked: dict[int, str]) -> Piece:
    """The marks of inline Markdown are left out, since a cut could part them."""
    doc, by_start = unit.sentence.doc, {edit.span.start: edit for edit in edits}
    runs = []
    for span in unit.spans:
        parts, i, is_opening = [], span.start, False
        while i < span.end:
            edit, own = by_start.get(i), unmarked.get(i, doc[i].text)
            text, i = (edit.text, edit.span.end) if edit else (own, i + 1)
            if is_opening and own[:1].islower() and own.islower():
                text = text[:1].upper() + text[1:]
            is_dropped = bool(edit) and not text
            parts += [text, doc[i - 1].whitespace_ * (not is_dropped)]
            is_opening = is_dropped or (is_opening and not text.strip())
        runs.append(" ".join("".join(parts).split()))
    before = CUT_MARK * (unit.spans[0].start > unit.sentence.start)
    after = CUT_MARK * (unit.spans[-1].end < unit.sentence.end)
    return Piece(before + f"{CUT_MARK} ".join(runs) + after, unit.spans, edits)
