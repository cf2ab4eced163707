"""Pronoun accuracy, the CoNLL metrics with head matching, and centering transitions."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

import numpy as np
from spacy.tokens import Span

from ..annotations.centers import get_centers
from ..annotations.mentions import THIRD_PERSON, get_antecedent, get_mentions, group_chains
from ..annotations.types import Mention
from .counts import Counts, ratio
from .offsets import Offsets


class _HeadMatcher:
    """Finds the gold mention that has a predicted Span's head, and is closest to it in size."""

    def __init__(self, mentions: list[Mention], predicted: Offsets, gold: Offsets) -> None:
        self.predicted, self.gold = predicted, gold
        self.parsed = gold.doc.has_annotation("DEP")
        self.by_head = defaultdict(list)
        for mention in mentions:
            self.by_head[self._head(mention.span)].append(mention)

    def match(self, found: Span) -> tuple[int, Mention | None]:
        """The number of tokens by which the two differ, and the mention."""
        span = self.gold.span(*self.predicted.of(found))
        options = [
            (abs(m.span.start - span.start) + abs(m.span.end - span.end), m)
            for m in self.by_head[self._head(span)]
        ]
        return min(options, key=lambda option: option[0]) if options else (0, None)

    def _head(self, span: Span) -> Hashable:
        # Without a gold parse there are no heads, and only equal bounds match.
        return span.root.i if self.parsed else (span.start, span.end)


def pronoun_judge(predicted: Offsets, gold: Offsets) -> Callable[[Span, Span], bool]:
    """Tells whether a predicted pronoun and a predicted Span are of one gold entity."""
    matcher = _HeadMatcher(get_mentions(gold.doc) or [], predicted, gold)

    def corefer(pronoun: Span, other: Span) -> bool:
        (_, first), (_, second) = matcher.match(pronoun), matcher.match(other)
        return first is not None and second is not None and first.entity == second.entity

    return corefer


def count_mentions(predicted: Offsets, gold: Offsets) -> Counts:
    mentions = get_mentions(gold.doc) or []
    wanted = group_chains(mentions)
    matcher = _HeadMatcher([mention for chain in wanted for mention in chain], predicted, gold)
    chains = group_chains(get_mentions(predicted.doc) or [])
    claims = [(*matcher.match(m.span), i) for i, chain in enumerate(chains) for m in chain]
    found: list[set[Hashable]] = [set() for _ in chains]
    taken: set[Mention] = set()
    for number, (_, match, chain) in enumerate(sorted(claims, key=lambda claim: claim[0])):
        found[chain].add(number if match is None or match in taken else match)
        taken.update([match] if match else [])
    counts = count_clusters(found, [set(chain) for chain in wanted])
    return counts | _count_pronouns(mentions, predicted, gold)


def count_clusters(found: Sequence[set[Hashable]], wanted: Sequence[set[Hashable]]) -> Counts:
    """MUC, B³ and CEAF-e, as in Pradhan et al. (2014)."""
    # Not at the top: every pipeline builds a scorer, and this import is slow.
    from scipy.optimize import linear_sum_assignment

    shared = np.array([len(a & b) for a in found for b in wanted]).reshape(len(found), len(wanted))
    sizes = np.array([len(a) for a in found]), np.array([len(b) for b in wanted])
    similarity = 2 * shared / (sizes[0][:, None] + sizes[1])
    aligned = similarity[linear_sum_assignment(similarity, maximize=True)].sum()
    links = np.maximum(shared - 1, 0).sum()
    counts: Counts = {}
    for side, table, size in (("p", shared, sizes[0]), ("r", shared.T, sizes[1])):
        counts |= ratio(f"coref_muc_{side}", links, (size - 1).sum())
        counts |= ratio(f"coref_bcubed_{side}", ((table**2).sum(axis=1) / size).sum(), size.sum())
        counts |= ratio(f"coref_ceafe_{side}", aligned, len(size))
    return counts


def _count_pronouns(mentions: list[Mention], predicted: Offsets, gold: Offsets) -> Counts:
    def antecedent(span: Span) -> Span | None:
        return get_antecedent(predicted.span(*gold.of(span))[0])

    matcher = _HeadMatcher(mentions, predicted, gold)
    seen, right = set(), []
    for mention in mentions:
        if mention.entity in seen and mention.span.text.lower() in THIRD_PERSON:
            found = antecedent(mention.span)
            match = None if found is None else matcher.match(found)[1]
            right.append(match is not None and match.entity == mention.entity)
        seen.add(mention.entity)
    heads = {mention.head.i for mention in mentions}
    expletives = [t.i for t in gold.doc if t.lower_ == "it" and t.i not in heads]
    linked = [antecedent(gold.doc[i : i + 1]) is not None for i in expletives]
    return ratio("pronouns_acc", sum(right), len(right)) | ratio(
        "pronouns_false_it", sum(linked), len(linked)
    )


def count_centers(predicted: Offsets, gold: Offsets) -> Counts:
    """A gold sentence that was not found counts as a wrong transition."""
    found = {predicted.of(c.utterance): c.transition for c in get_centers(predicted.doc) or []}
    right = [found.get(gold.of(c.utterance)) == c.transition for c in get_centers(gold.doc) or []]
    return ratio("transitions_acc", sum(right), len(right))
