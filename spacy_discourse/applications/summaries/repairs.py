"""What a sentence needs in order to be read without the text before it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from itertools import groupby

from spacy.tokens import Span

from ...annotations.mentions import THIRD_PERSON
from ...annotations.types import Mention
from ...encoder.layout import SENTENCE_ENDS, Gap
from ..naming import Namer
from ..resolving import THRESHOLD, Replacement, find_replacements
from .units import Unit

# Without one of these, its sentence still says what it said.
DROPPABLE = re.compile(
    r"however|but|and|also|yet|still|moreover|furthermore|besides|in addition|additionally"
    r"|nevertheless|nonetheless|even so|in contrast|by contrast|on the other hand|in fact|indeed"
    r"|therefore|thus|hence|consequently|as a result|for example|for instance|meanwhile|similarly"
)
# These lean on what precedes them, whether or not they were tagged as connectives.
LEANING = re.compile(
    r"(otherwise|or|nor|else|instead|then|so|alternatively|if (so|not)|in (that|this|which) case"
    rf"|unless|that is|the (former|latter)|{DROPPABLE.pattern})\b"
)
MAX_OPENING_TOKENS, MAX_HEADING_TOKENS = 4, 10


@dataclass
class Draft:
    replacements: list[Replacement] = field(default_factory=list)
    # Units without which it would mislead.
    missing: set[int] = field(default_factory=set)


class Repairer:
    def __init__(self, namer: Namer, units: list[Unit]) -> None:
        self.namer, self.units, doc = namer, units, namer.doc
        self.starts = [unit.sentence.start for unit in units]
        self.replacements = {r.span.start: r for r in find_replacements(namer, THRESHOLD)}
        self.pronouns: dict[int, list[Mention]] = defaultdict(list)
        for mention in namer.mentions:
            if len(mention.span) == 1 and mention.head.lower_ in THIRD_PERSON:
                self.pronouns[self._unit(mention.span)].append(mention)
        # The first tokens of connectives whose first argument lies in an earlier sentence.
        self.backward = {
            relation.connective.spans[0].start
            for relation in doc._.relations or []
            if relation.connective
            and self._unit(relation.arg1.spans[0]) < self._unit(relation.connective.spans[0])
        }
        # A sentence of someone else's speech needs the earlier one that says whose it is.
        self.speakers: dict[int, set[int]] = defaultdict(set)
        for attribution in doc._.attributions or []:
            content = attribution.content
            source = self._unit(attribution.source or attribution.cue or content)
            # A byline speaks for the whole text.
            if self._is_heading(source):
                continue
            for number in range(max(source + 1, self._unit(content)), self._unit(content[-1:]) + 1):
                self.speakers[number].add(source)
        # The closing mark of each sentence that ends inside a quotation.
        self.unclosed: dict[int, str] = {}
        for quotation in namer.quotations:
            for number in range(self._unit(quotation), self._unit(quotation[-1:])):
                self.unclosed[number] = quotation[-1].text
                self.speakers[number + 1].add(number)
        # The sentences under each heading.
        self.sections: dict[int, range] = {}
        runs = [list(run) for _, run in groupby(range(len(units)), self._is_heading)]
        for headings, text in zip(runs[1::2], runs[2::2], strict=True):
            self.sections |= dict.fromkeys(headings, range(text[0], text[-1] + 1))

    def draft(self, number: int, chosen: Container[int]) -> Draft:
        draft = Draft(missing={unit for unit in self.speakers[number] if unit not in chosen})
        follows = number == 0 or number - 1 in chosen
        if not follows:
            self._open(number, draft)
        if (section := self.sections.get(number)) and not any(n in chosen for n in section):
            draft.missing.add(section[0])
        if number in self.unclosed and number + 1 not in chosen:
            last = self.units[number].spans[-1][-1:]
            draft.replacements.append(Replacement(last, last.text + self.unclosed[number]))
        named = set()
        for pronoun in self.pronouns[number]:
            if pronoun.entity in named or not self._is_kept(pronoun.span):
                continue
            named.add(pronoun.entity)
            antecedent = pronoun.span._.antecedent
            if antecedent is None:
                draft.missing |= set() if follows or pronoun.head.lower_ == "it" else {number - 1}
                continue
            source = self._unit(antecedent)
            is_near = source == number or (follows and source in chosen)
            if is_near and self._is_kept(antecedent[:1]):
                continue
            if pronoun.span.start in self.replacements:
                draft.replacements.append(self.replacements[pronoun.span.start])
            else:
                draft.missing.add(number - 1 if source in chosen and not follows else source)
        return draft

    def _open(self, number: int, draft: Draft) -> None:
        """Drop the connective that opens the sentence, or ask for the sentence before."""
        first = self.units[number].spans[0]
        first = first[next((i for i, token in enumerate(first) if not token.is_punct), 0) :]
        sizes = range(min(MAX_OPENING_TOKENS, len(first) - 1), 0, -1)
        opening = next(
            (first[:n] for n in sizes if DROPPABLE.fullmatch(first[:n].text.lower())), None
        )
        rest = first[len(opening) :] if opening else first
        rest = rest[next((i for i, t in enumerate(rest) if self.namer.word(t).text), 0) :]
        has_comma = rest[0].text == ","
        # "However hard it is" and "Still waters" open with no connective.
        is_connective = opening and (
            has_comma or opening.start in self.backward or opening.text.lower() in ("and", "but")
        )
        if is_connective and not self.namer.is_quoted[first.start] and len(rest) > has_comma:
            rest = rest[has_comma:]
            draft.replacements.append(Replacement(first.doc[first.start : rest.start], ""))
        else:
            rest = first
        if rest.start in self.backward or LEANING.match(rest[:MAX_OPENING_TOKENS].text.lower()):
            draft.missing.add(number - 1)

    def _is_heading(self, number: int) -> bool:
        """Other than the title. Without its text, it would promise what does not come."""
        sentence, words = self.units[number].sentence, self.namer.words
        first, stop = words.range_of(sentence)
        is_closed = words.texts[stop - 1].endswith(SENTENCE_ENDS)
        is_bare = stop - first <= MAX_HEADING_TOKENS and not is_closed
        return 0 < number < len(self.units) - 1 and is_bare and words.text_gaps[first] >= Gap.LINE

    def _unit(self, span: Span) -> int:
        return max(0, bisect_right(self.starts, span.start) - 1)

    def _is_kept(self, span: Span) -> bool:
        return any(run.start <= span.start < run.end for run in self.units[self._unit(span)].spans)
