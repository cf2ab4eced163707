"""Binding without a parse: an object pronoun is not the phrase just before its verb.

Texts almost never tempt a network to break this, so it does not learn it.
"""

import numpy as np

from ..encoder.words import Ints

OBJECT_PRONOUNS = frozenset(["him", "her", "them"])
MAX_WORDS_BETWEEN = 4
# After these a new clause can start, or the pronoun can mean the subject: "he looked behind him".
RELEASERS = frozenset(
    {"and", "but", "or", "nor", "that", "who", "which", "when", "if", "as", "because", "by", "then"}
    | {"with", "around", "round", "about", "behind", "before", "beside", "near", "above", "below"}
    | {"between", "among", "under", "over", "on", "upon", "in", "within", "toward", "towards"}
)


def find_binders(positions: Ints, texts: list[str]) -> Ints:
    """For each row of (head, first word, last word), the mention that it cannot be; else -1."""
    rows = positions.tolist()
    # By last word, the longest mention; and the words that open a longer one, as "her" can.
    ending = {rows[i][2]: i for i in np.argsort(-positions[:, 1], kind="stable").tolist()}
    opening = {first for _, first, last in rows if first < last}
    binders = np.full(len(rows), -1)
    for mention, (_, first, last) in enumerate(rows):
        if first != last or first in opening or texts[first].lower() not in OBJECT_PRONOUNS:
            continue
        for word in range(first - 1, max(-1, first - MAX_WORDS_BETWEEN - 2), -1):
            if word in ending and word < first - 1:
                binders[mention] = ending[word]
            if word in ending or texts[word].lower() in RELEASERS or not texts[word][-1:].isalpha():
                break
    return binders
