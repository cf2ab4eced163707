"""What centering says about each candidate of a pronoun, given a first reading of the entities."""

import numpy as np

from ..algorithms.centering import follow_centers, rank_entities
from ..annotations.mentions import PRONOUN_FAMILY
from ..encoder.words import Floats, Ints
from .reading import Array

# In the previous sentence's Cf an entity is absent, first, second, third or lower.
RANKS = 5
RECENCY_BINS = np.array([2, 4, 8, 16, 32])
# 0 is unknown, in both.
CENTER_FEATURES = 1 + RANKS * 2 * 2 * 2
HISTORY_FEATURES = 1 + 3 * (len(RECENCY_BINS) + 1)


def focus_inputs(
    rows: dict[str, Array], heads: list[str], sentences: Ints, entities: Ints, salience: Floats
) -> dict[str, Array]:
    """Features of the entity of each candidate in `rows`, from the text before the pronoun.

    `centers`: its rank in the previous Cf, whether it was the Cb, whether this sentence has
    mentioned it, and whether the pronoun is the preferred center. `history`: whether its
    latest pronoun agrees with this one, and how long ago it was mentioned.
    """
    forwards = rank_entities(sentences, entities, salience, int(sentences[-1]) + 1)
    backwards = [backward for backward, _ in follow_centers(map(list, forwards))]
    families = [PRONOUN_FAMILY.get(head.lower(), -1) for head in heads]
    latest, family, rank = (np.full(len(entities), start) for start in (0, -1, 0))
    centers, history = np.zeros_like(rows["candidates"]), np.zeros_like(rows["candidates"])
    numbers, seen = entities.tolist(), 0
    for row, pronoun in enumerate(rows["mentions"].tolist()):
        for mention in range(seen, pronoun):
            latest[numbers[mention]] = mention
            if families[mention] >= 0:
                family[numbers[mention]] = families[mention]
        seen, sentence = pronoun, sentences[pronoun]
        options = entities[rows["candidates"][row]]
        previous = list(forwards[sentence - 1]) if sentence else []
        rank[previous] = np.minimum(np.arange(1, len(previous) + 1), RANKS - 1)
        was_center = options == (backwards[sentence - 1] if sentence else None)
        is_here = sentences[latest[options]] == sentence
        is_preferred = next(iter(forwards[sentence].values())) == pronoun
        centers[row] = 1 + rank[options] * 8 + was_center * 4 + is_here * 2 + is_preferred
        rank[previous] = 0
        agreement = (family[options] >= 0) * (1 + (family[options] == families[pronoun]))
        history[row] = 1 + RECENCY_BINS.searchsorted(pronoun - latest[options], "right") * 3
        history[row] += agreement
    return {"centers": centers, "history": history}
