"""A short noun phrase for what a pronoun means."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from spacy.lexeme import Lexeme
from spacy.tokens import Doc, Span, Token

from ..annotations.mentions import PRONOUNS, THIRD_PERSON
from ..annotations.types import Mention
from ..encoder.spelling import PLAIN_QUOTES
from ..encoder.text import text_of
from ..encoder.words import Words
from .layers import need

MAX_WORDS = 10
# How many nouns back a name is looked for.
NAME_REACH = 6
# After its head, a phrase ends at one of these.
ASIDES = frozenset([",", ";", ":", "(", "[", "—", "–", "--", "who", "whom", "whose", "which"])
# "Every child lost her hat" is not about every child's hat.
QUANTIFIERS = re.compile(r"(every|any|some|no)(one|body|thing)?|each|n?either|none|few|most|wh\w+")
# A mention that opens so is a clause, or has wrong bounds.
NO_OPENINGS = frozenset(["and", "or", "but", "to", "of", "if", "because"])
SUBJECTS = frozenset(["i", "we", "you", "he", "she", "it", "they", "there"])
ARTICLES = frozenset(["a", "an"])
IRREGULAR_PLURALS = re.compile(
    r"people|children|(wo|.{3,})?men|police|cattle|mice|geese|feet|teeth"
)


class Name(NamedTuple):
    # As it would stand in the middle of a sentence.
    text: str
    source: Span
    is_plural: bool
    score: float


class Namer:
    def __init__(self, doc: Doc, words: Words | None = None) -> None:
        self.mentions: list[Mention] = need(doc, "entity_mentions")
        self.doc, self.words = doc, words or Words.of(doc)
        self.by_bounds = {(m.span.start, m.span.end): m for m in self.mentions}
        self.edu_starts = {edu.start for edu in doc._.edus or []}
        self.name_starts = {m.span.start for m in self.mentions if m.kind == "name"}

    @cached_property
    def quotations(self) -> list[Span]:
        return [self.words.span(self.doc, *quotation) for quotation in self.words.quotations]

    @cached_property
    def is_quoted(self) -> np.ndarray:
        flags = np.zeros(len(self.doc), dtype=bool)
        for quotation in self.quotations:
            flags[quotation.start : quotation.end] = True
        return flags

    def word(self, token: Token) -> Lexeme:
        """The token less any marks of Markdown; it can be empty."""
        return self.doc.vocab[self.words.unmarked.get(token.i, token.text)]

    def antecedent(self, mention: Mention) -> Mention | None:
        span = mention.span._.antecedent
        return None if span is None else self.by_bounds.get((span.start, span.end))

    def name(self, pronoun: Mention, threshold: float, nested: Mapping[int, str]) -> Name | None:
        """The entity's name if that is sure enough, else its latest noun phrase.

        `nested` has the replacements of earlier pronouns, by token.
        """
        nouns: list[tuple[Mention, float]] = []
        mention, score = pronoun, pronoun.score
        while score >= threshold and len(nouns) < NAME_REACH:
            if (noun := self.antecedent(mention)) is None or noun.kind == "pronoun":
                break
            nouns.append((noun, score))
            if noun.kind == "name":
                break
            mention, score = noun, score * noun.score
        for noun, score in sorted(nouns, key=lambda pair: pair[0].kind != "name"):
            span = self._trimmed(noun)
            if span.end <= pronoun.span.start and (text := self._wording(noun, span, nested)):
                return Name(text, span, self._is_plural(noun), score)
        return None

    def _trimmed(self, noun: Mention) -> Span:
        doc, start, head = self.doc, noun.span.start, noun.head.i
        ends = (
            i
            for i in range(head + 1, noun.span.end)
            if i in self.edu_starts or self._ends_phrase(doc[i])
        )
        end = next(ends, noun.span.end)
        while end > start + 1 and self._is_trailing(doc[end - 1]):
            end -= 1
        return doc[start:end]

    def _wording(self, noun: Mention, span: Span, nested: Mapping[int, str]) -> str | None:
        if noun.kind != "name" and (QUANTIFIERS.fullmatch(span[0].lower_) or self._is_clause(noun)):
            return None
        if span[0].text in NO_OPENINGS or (
            span[0].lower_ in SUBJECTS and not self._is_plural(noun)
        ):
            return None
        parts = []
        for token in span:
            is_personal = token.lower_ in PRONOUNS and (token.i, token.i + 1) in self.by_bounds
            is_foreign = token.lower_ in THIRD_PERSON or self.is_quoted[token.i]
            if is_personal and is_foreign and token.i not in nested:
                return None
            own = self._opening(noun, token) if token.i == span.start else self.word(token).text
            parts += [nested.get(token.i, own), token.whitespace_]
        text = " ".join("".join(parts).split())
        is_balanced = all(text.count(a) == text.count(b) for a, b in ("()", "[]", "“”"))
        is_whole = is_balanced and text.count('"') % 2 == 0
        return text if is_whole and len(text.split()) <= MAX_WORDS else None

    def _opening(self, noun: Mention, token: Token) -> str:
        """A known thing is definite, and a capital that only opened a sentence goes."""
        is_name, word = token.i in self.name_starts, self.word(token)
        if word.lower_ in ARTICLES and token.i < noun.head.i and not is_name:
            return "the"
        if not word.is_title or word.text == "I" or word.text in self._inner_words:
            return word.lower_ if word.text == "The" else word.text
        is_common = word.is_stop or word.like_num or word.lower_ in self._inner_words
        is_common |= token == noun.head and self._is_plural(noun)
        return word.lower_ if is_common and (not is_name or word.text == "The") else word.text

    @cached_property
    def _inner_words(self) -> set[str]:
        """As they are written in the middle of a sentence."""
        return set(re.findall(r"(?<=[a-z,] )\w+", text_of(self.doc)))

    def _is_clause(self, noun: Mention) -> bool:
        """An event's mention is a whole EDU, and does not open as a noun phrase that leads one."""
        span = noun.span
        if span.start not in self.edu_starts or len(span) < 2:
            return False
        if noun.head.pos_:
            return noun.head.pos_ in ("VERB", "AUX")
        following = self.doc[span.end : span.end + 1].text
        return following in (".", "!", "?", ";", "") or span[-1].text in ".!?"

    def _ends_phrase(self, token: Token) -> bool:
        text = self.word(token).lower_
        return text in ASIDES or (text == "-" and bool(token.whitespace_))

    def _is_trailing(self, token: Token) -> bool:
        return self.word(token).lower_.translate(PLAIN_QUOTES).strip() in ("", "'s", "'", ".")

    def _is_plural(self, noun: Mention) -> bool:
        head, text = noun.head, self.word(noun.head).lower_
        if text in ("and", "&") or IRREGULAR_PLURALS.fullmatch(text):
            return True
        if head.tag_:
            return head.tag_ in ("NNS", "NNPS") or head.like_num
        return text.endswith("s") and not text.endswith(("ss", "us", "is"))
