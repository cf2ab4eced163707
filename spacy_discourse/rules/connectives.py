"""Connectives from a lexicon, told from other uses by their role in the parse."""

from collections.abc import Collection, Iterator

from spacy.tokens import Doc, Span

from ..annotations.types import Connective
from ..encoder.words import Ints, Range, Words
from ..models.connectives import join_correlatives
from .lexicon import Lexicon, Use
from .syntax import conjunct_after, governed_clause, is_verb, subject_of

ANY_ROLE = "any"
MIN_SHARE = 0.5


def find_connectives(
    doc: Doc, words: Words, sentence_ids: Ints, lexicon: Lexicon
) -> list[Connective]:
    lowered = [text.lower() for text in words.texts]
    uses: dict[Range, Use] = {}
    taken = 0
    for start, end in matches(lowered, lexicon.connectives):
        if (
            start < taken
            or sentence_ids[start] != sentence_ids[end - 1]
            or not words.is_text[start]
        ):
            continue
        use = look_up(words.span(doc, start, end), lexicon)
        if use.share >= MIN_SHARE:
            uses[start, end], taken = use, end
    connectives = []
    for parts in join_correlatives(list(uses), lowered, sentence_ids, lexicon.correlatives):
        use = next(uses[part] for part in parts if part in uses)
        connectives.append(Connective([words.span(doc, *p) for p in parts], use.sense, use.share))
    return connectives


def matches(words: list[str], phrases: Collection[str]) -> Iterator[Range]:
    """Every occurrence of a phrase in text order, the longest first."""
    longest: dict[str, int] = {}
    for parts in filter(None, map(str.split, phrases)):
        longest[parts[0]] = max(len(parts), longest.get(parts[0], 0))
    for start, word in enumerate(words):
        for end in range(min(len(words), start + longest.get(word, 0)), start, -1):
            if " ".join(words[start:end]) in phrases:
                yield start, end


def look_up(phrase: Span, lexicon: Lexicon) -> Use:
    uses = lexicon.connectives.get(phrase_key(phrase), {})
    return uses.get(role_of(phrase)) or uses.get(ANY_ROLE) or Use(0.0, None)


def phrase_key(phrase: Span) -> str:
    return " ".join(token.lower_ for token in phrase if not token.is_space)


def role_of(phrase: Span) -> str:
    first, last = phrase[0], phrase[-1]
    if last.dep_ == "cc" and (conjunct := conjunct_after(last)) is not None:
        if not is_verb(conjunct):
            return "joins-phrases"
        return "joins-verbs" if subject_of(conjunct) is None else "joins-clauses"
    clause = governed_clause(phrase)
    if clause.dep_ == "pcomp" and clause.head.i in range(phrase.start, phrase.end):
        return "takes-clause"
    opens_clause = first.i <= clause.left_edge.i and clause.i >= phrase.end
    if opens_clause and clause.dep_ != "ROOT":
        return "opens-adjunct" if clause.dep_ == "advcl" else "opens-clause"
    if last.dep_ == "prep":
        return "preposition"
    if first.is_sent_start or phrase.doc[first.i - 1].is_punct:
        return "initial"
    return "adverb" if is_verb(last.head) else "modifier"
