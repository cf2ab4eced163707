"""Text with its pronouns replaced by what they mean."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from ..annotations.mentions import THIRD_PERSON
from ..encoder.spelling import PLAIN_QUOTES
from ..encoder.text import text_of
from .naming import Name, Namer

THRESHOLD = 0.7
REPLACEABLE = frozenset(word for word in THIRD_PERSON if "sel" not in word)
POSSESSIVES = frozenset(["his", "hers", "its", "their", "theirs"])
CONTRACTIONS = {"'re": "are", "'ve": "have", "'ll": "will"}
AFTER_IS = frozenset(
    ["a", "an", "the", "my", "our", "your", "in", "on", "at", "from", "very", "too"]
)


class Replacement(NamedTuple):
    span: Span
    text: str
    antecedent: Span | None = None
    score: float = 1.0


@dataclass(frozen=True)
class Edit:
    """The source's `start_char` to `end_char` became `text`, from `new_start` to `new_end`."""

    start_char: int
    end_char: int
    text: str
    new_start: int
    new_end: int
    antecedent: Span | None
    score: float


@dataclass(frozen=True)
class ResolvedText:
    text: str
    edits: list[Edit]

    def __str__(self) -> str:
        return self.text

    def to_source(self, offset: int) -> int:
        """An offset inside a replacement maps to the start of its pronoun."""
        if not (count := bisect_right(self.edits, offset, key=lambda edit: edit.new_start)):
            return offset
        edit = self.edits[count - 1]
        return edit.start_char if offset < edit.new_end else offset - edit.new_end + edit.end_char

    def from_source(self, offset: int) -> int:
        """An offset inside a pronoun maps to the start of its replacement."""
        if not (count := bisect_right(self.edits, offset, key=lambda edit: edit.start_char)):
            return offset
        edit = self.edits[count - 1]
        return edit.new_start if offset < edit.end_char else offset - edit.end_char + edit.new_end


def resolve_text(doc: Doc, *, threshold: float = THRESHOLD) -> ResolvedText:
    """Replace the third-person pronouns, outside quotations, that are at least this sure."""
    if not 0 <= threshold <= 1:
        raise ValueError(f"The threshold is a probability, from 0 to 1, not {threshold}.")
    replacements = list(find_replacements(Namer(doc), threshold))
    text, parts, edits = text_of(doc), [], []
    position = shift = 0
    for span, new, antecedent, score in replacements:
        start, end = span.start_char, span.end_char
        parts += [text[position:start], new]
        new_start = start + shift
        edits.append(Edit(start, end, new, new_start, new_start + len(new), antecedent, score))
        position, shift = end, new_start + len(new) - end
    return ResolvedText("".join([*parts, text[position:]]), edits)


def find_replacements(namer: Namer, threshold: float) -> Iterator[Replacement]:
    doc = namer.doc
    opening = {m.span.start for m in namer.mentions if len(m.span) > 1}
    starts = {mention.span.start for mention in namer.mentions}
    nested: dict[int, str] = {}
    for mention in namer.mentions:
        token = mention.span[0]
        is_pronoun = len(mention.span) == 1 and token.lower_ in REPLACEABLE and not token.is_upper
        if not is_pronoun or namer.is_quoted[token.i]:
            continue
        name = namer.name(mention, threshold, nested)
        after, following, third = _next_words(namer, token)
        owns = _is_possessive(token, following, token.i in opening, after in starts)
        if name is None or owns is None or _is_fixed(token, name, following):
            continue
        text = nested[token.i] = _possessive(name) if owns else name.text
        text = text[0].upper() + text[1:] if token.is_title else text
        verb = _written_out(following, third) if after == token.i + 1 else None
        span = doc[token.i : token.i + 1 + bool(verb)]
        yield Replacement(span, f"{text} {verb}" if verb else text, name.source, name.score)


def _next_words(namer: Namer, token: Token) -> tuple[int, str, str]:
    """The token of the next word, and the next two words."""
    words = namer.words
    first = int(words.tokens.searchsorted(token.i, "right"))
    following, third, *_ = (*(text.lower() for text in words.texts[first : first + 2]), "", "")
    return int(words.tokens[min(first, len(words) - 1)]), following, third


def _written_out(contraction: str, following: str) -> str | None:
    """An 's that could be "is" or "has" stays as it is."""
    if contraction == "'s" and following in ("been", "got", "had"):
        return "has"
    if contraction == "'s" and (following in AFTER_IS or following.endswith("ing")):
        return "is"
    return CONTRACTIONS.get(contraction)


def _is_possessive(token: Token, following: str, opens: bool, precedes: bool) -> bool | None:
    """None for a "her" that could be either. It `opens` or `precedes` another mention."""
    if token.lower_ != "her":
        return token.lower_ in POSSESSIVES
    if token.tag_:
        return token.tag_ == "PRP$"
    if not following[:1].isalnum():
        return None if following in ('"', "'") else False
    if opens:
        return True
    return False if precedes or token.vocab[following].is_stop or following[-2:] == "ly" else None


def _is_fixed(token: Token, name: Name, following: str) -> bool:
    """Where a noun would not fit: "on her own", "isn't it?", a plural verb after one person."""
    before = token.doc[token.i - 1].lower_.translate(PLAIN_QUOTES)
    return (
        following in ("own", "'d")
        or (before, following) == ("n't", "?")
        or (token.lower_ == "them" and following in ("all", "both"))
        or (token.lower_ == "they" and not name.is_plural)
    )


def _possessive(name: Name) -> str:
    ends_in_plural = name.text.endswith("s") and (name.is_plural or " of " in name.text)
    return name.text + ("'" if ends_in_plural else "'s")
