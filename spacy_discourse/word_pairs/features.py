"""The features of a pair of spans, as 64-bit keys. Each is there or not."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

import numpy as np
from numpy.typing import NDArray
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Span, Token

Keys = NDArray[np.uint64]

# A side gives at most this many words, which keeps the product of the two small.
MAX_WORDS = 60
MAX_FRAGMENT_WORDS = 3
LENGTHS = (5, 10, 15, 25, 40)
# An odd multiplier, so that (a, b) and (b, a) get different keys.
FIRST_FACTOR = np.uint64(0x9E3779B97F4A7C15)


def word_pairs(first: Span, second: Span) -> Keys:
    """Every word of one with every word of the other (Marcu and Echihabi 2002)."""
    return _product(
        *([t.lower for t in _words(side) if not t.is_punct] for side in (first, second))
    )


def content_pairs(first: Span, second: Span) -> Keys:
    return _product(*(_content(side) for side in (first, second)))


def phrasal_patterns(first: Span, second: Span) -> Keys:
    """Runs of function words, one from each side, as in "* should have * . * did *".

    After Saito, Yamamoto and Sekine (2006), who choose phrases by Japanese grammar. The
    language's stop words do it here.
    """

    def fragments(side: Span) -> Iterator[int]:
        for is_stop, group in groupby(_words(side), key=lambda token: token.is_stop):
            if is_stop:
                run = [token.lower_ for token in group]
                for size in range(1, min(len(run), MAX_FRAGMENT_WORDS) + 1):
                    yield hash_string(" ".join(run[-size:]))

    return _product(fragments(first), fragments(second))


def linguistic_features(first: Span, second: Span) -> Keys:
    """Lengths, words, tags, verb forms and cohesion (Sporleder and Lascarides 2005)."""
    names = []
    for number, side in enumerate((_words(first), _words(second))):
        own = [f"longer={limit}" for limit in LENGTHS if len(side) > limit]
        own += [f"word={token.lower_}" for token in side]
        own += [f"tag={token.tag_}" for token in side]
        verbs = [token for token in side if token.pos_ in ("VERB", "AUX")]
        own += [f"verb={feature}" for token in verbs for feature in token.morph]
        own += [f"first verb={token.tag_}" for token in verbs[:1]]
        own += [f"auxiliary={token.lower_}" for token in verbs if token.pos_ == "AUX"]
        own += [f"pronouns>{n}" for n in range(min(3, sum(t.pos_ == "PRON" for t in side)))]
        for place, token in zip(("first", "second", "last"), [*side[:2], *side[-1:]], strict=False):
            own += [f"{place}={token.lower_}", f"{place} tag={token.tag_}"]
        names += [f"{number} {name}" for name in own]
    shared = len(set(_content(first)) & set(_content(second)))
    names += [f"shared>{n}" for n in range(min(4, shared))]
    return np.unique(np.array(list(map(hash_string, names)), dtype=np.uint64))


FEATURES: dict[str, Callable[[Span, Span], Keys]] = {
    "word_pairs": word_pairs,
    "content_pairs": content_pairs,
    "phrasal_patterns": phrasal_patterns,
    "linguistic": linguistic_features,
}


def _words(side: Span) -> list[Token]:
    return [token for token in side[:MAX_WORDS] if not token.is_space]


def _content(side: Span) -> list[int]:
    return [token.lower for token in _words(side) if not (token.is_stop or token.is_punct)]


def _product(firsts: Iterable[int], seconds: Iterable[int]) -> Keys:
    left, right = (np.fromiter(set(keys), dtype=np.uint64) for keys in (firsts, seconds))
    return (left[:, None] * FIRST_FACTOR + right).ravel()
