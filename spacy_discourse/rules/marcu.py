"""An RST tree from cue phrases and word overlap, after Marcu (1997).

Each unit's cue permits some relations. The chart holds the well-formed trees, in which a relation
joins adjacent spans and every sentence and paragraph is a subtree. Of those it picks the one that
best fits the cues and branches most to the right.
"""

from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from ..algorithms import cky
from ..algorithms.top_down import gap_levels
from ..annotations.tree import build_tree
from ..annotations.types import Connective, RstNode
from ..encoder.words import Floats, Ints, Words
from ..models.topics import word_products
from ..models.units import CLAUSE, PARAGRAPH, Units
from .connectives import phrase_key
from .lexicon import Hypothesis, Lexicon
from .syntax import governed_clause, top_word

# Without a cue: units that share a content word elaborate, and the others shift the topic.
ELABORATION = Hypothesis("NS", "elaboration-additional", 0.2)
TOPIC_SHIFT = Hypothesis("NN", "joint-other", 0.2)
# What a node gains if its cue's side is exactly the cue's clause.
CLAUSE_FIT = 1.0
# What it loses for the log size of its satellite, and of its left side.
SATELLITE_COST = 0.5
LEFT_COST = 1.0


class Cue(NamedTuple):
    # Its entries in the lexicon, the most specific first.
    keys: list[str]
    # The unit after the end of its clause.
    reach: int


def find_tree(
    words: Words,
    sentence_ids: Ints,
    edus: list[Span],
    connectives: list[Connective],
    lexicon: Lexicon,
) -> RstNode:
    units = Units.of_edus(words, edus, sentence_ids)
    backward_cues, forward_cues = read_cues(words, units, edus, connectives)
    unmarked = _unmarked(edus[0].doc, words, units)
    backward = [
        _permitted(cue, lexicon.backward_cues) or [fallback]
        for cue, fallback in zip(backward_cues, unmarked, strict=True)
    ]
    forward = [_permitted(cue, lexicon.forward_cues) for cue in forward_cues]
    width = max(map(len, backward + forward))
    shares, satellites = _table(backward, width)
    forward_shares, _ = _table(forward, width)
    reach, forward_reach = (
        np.array([c.reach for c in cues]) for cues in (backward_cues, forward_cues)
    )

    def weigh(nodes: Ints) -> Floats:
        """Each node's backward hypotheses, then its forward ones."""
        starts, splits, ends = nodes.T
        sizes = np.log(np.column_stack((splits - starts, ends - splits, np.ones(len(nodes)))))
        behind = shares[splits] + CLAUSE_FIT * (reach[splits] == ends)[:, None]
        behind -= SATELLITE_COST * np.take_along_axis(sizes, satellites[splits], axis=1)
        is_clause = (forward_reach[starts] == splits) & (units.breaks[splits] == CLAUSE)
        ahead = np.where(is_clause[:, None], forward_shares[starts] + CLAUSE_FIT, -np.inf)
        return np.hstack((behind, ahead)) - LEFT_COST * sizes[:, :1]

    levels = (units.breaks != CLAUSE).astype(np.int64) + (units.breaks == PARAGRAPH)
    strength = np.array([h is TOPIC_SHIFT for h in unmarked], dtype=np.float32)
    levels = gap_levels(levels, strength, cky.MAX_SPLITS)
    nodes, _ = cky.cky(levels, lambda rows: weigh(rows).max(axis=1), normalise=False)
    chosen = [
        backward[split][column] if column < width else forward[start][column - width]
        for (start, split, _), column in zip(
            nodes.tolist(), weigh(nodes).argmax(axis=1), strict=True
        )
    ]
    return build_tree(edus, nodes.tolist(), [h[:2] for h in chosen], [h.share for h in chosen])


def read_cues(
    words: Words, units: Units, edus: list[Span], connectives: list[Connective]
) -> tuple[list[Cue], list[Cue]]:
    """Each unit's cue toward the text before it, and toward the text after it.

    A key is a connective or the unit's first word, with the link of its clause in the parse.
    """
    held: list[list[Span]] = [[] for _ in edus]
    for span in (connective.spans[0] for connective in connectives):
        held[int(units.holding(np.array(words.range_of(span)[0])))].append(span)
    starts = np.array([edu.start for edu in edus])
    sentence_ends = units.sentence_ids.searchsorted(units.sentence_ids, side="right").tolist()
    backward, forward = [], []
    for i, edu in enumerate(edus):
        top = top_word(edu)
        reach = int(starts.searchsorted(top.right_edge.i, side="right"))
        link = f"/{top.dep_}"
        # A connective in a clause that precedes its governor looks ahead, as "Although" does.
        ahead = [s for s in held[i] if (clause := governed_clause(s)).head.i > clause.i]
        behind = [phrase_key(span) for span in held[i] if span not in ahead]
        if units.breaks[i] != CLAUSE:
            keys = [f"{cue}/sentence" for cue in behind[:1]]
            backward.append(Cue(keys, sentence_ends[i] if keys else i))
        else:
            cue = next(iter(behind), edu[0].lower_)
            # A unit that goes on with a clause begun earlier.
            link += "-resumed" * any(c.i < edu.start and "subj" in c.dep_ for c in top.lefts)
            backward.append(Cue([cue + link, *behind[:1], link], reach))
        if any(child.dep_ == "ccomp" and child.i >= edu.end for child in top.rights):
            forward.append(Cue([f"{top.lemma_.lower()}/reports", "/reports"], i + 1))
        elif top.head.i >= edu.end:
            forward.append(Cue([*map(phrase_key, ahead[:1]), f"/{top.dep_}"], reach))
        else:
            forward.append(Cue([], reach))
    return backward, forward


def _permitted(cue: Cue, table: dict[str, list[Hypothesis]]) -> list[Hypothesis]:
    return next((table[key] for key in cue.keys if key in table), [])


def _unmarked(doc: Doc, words: Words, units: Units) -> list[Hypothesis]:
    """By the content words that each unit's sentence shares with the sentence before."""
    ids = units.sentence_ids
    products = word_products(doc, words.tokens, ids[units.holding(np.arange(len(words)))])
    overlaps = np.append(0, products(1))[ids]
    return [
        ELABORATION if shared else TOPIC_SHIFT
        for shared in (overlaps > 0) | (units.breaks == CLAUSE)
    ]


def _table(hypotheses: list[list[Hypothesis]], width: int) -> tuple[np.ndarray, Ints]:
    """Log shares, and the satellite's side: 0 left, 1 right, 2 neither."""
    shares, sides = np.full((len(hypotheses), width), -np.inf), np.full((len(hypotheses), width), 2)
    for unit, row in enumerate(hypotheses):
        shares[unit, : len(row)] = [np.log(max(h.share, 1e-6)) for h in row]
        sides[unit, : len(row)] = [f"{h.nuclearity}S".index("S") for h in row]
    return shares, sides
