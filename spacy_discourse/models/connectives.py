"""Explicit connectives and their senses."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..annotations.types import Connective
from ..encoder.words import Floats, Ints, Range
from .calibration import calibrate
from .reading import Reading, opens, softmax
from .senses import Sense, decode_senses

OUTSIDE, BEGIN, INSIDE = range(3)
# How many words the first part of a two-part connective may stand before the second.
CORRELATIVE_REACH = 60
# A pair of parts that was joined only once may be an accident of that sentence.
MIN_CORRELATIVE_COUNT = 2


def predict_connectives(reading: Reading) -> list[Connective]:
    network, sentence_ids = reading.network, reading.sentence_ids()
    tags = predict_tags(reading, "connective_tags")
    lowered = [text.lower() for text in reading.words.texts]
    parts = decode_phrases(tags, sentence_ids)
    phrases = join_correlatives(parts, lowered, sentence_ids, network.labels["correlatives"])
    connectives = []
    for phrase, sense in zip(phrases, predict_senses(reading, phrases), strict=True):
        # The last part is the one that was always tagged.
        presence = 1 - float(tags[phrase[-1][0], OUTSIDE])
        score = calibrate(network, "connectives", presence * sense.score)
        spans = [reading.span(*part) for part in phrase]
        connectives.append(Connective(spans, sense.label, score, sense.level_scores))
    return connectives


def predict_tags(reading: Reading, stage: str) -> Floats:
    """Each word's outside, begin and inside probabilities. Markup and code are outside."""
    tags = softmax(reading.network.run(stage, vectors=reading.vectors)[0])
    tags[~reading.words.is_text] = np.arange(3) == OUTSIDE
    return tags


def predict_senses(reading: Reading, phrases: Sequence[list[Range]]) -> list[Sense]:
    senses = reading.network.labels["connective_senses"]
    if not phrases or not senses:
        return [Sense(None)] * len(phrases)
    ends = ends_of(phrases)
    [logits] = reading.network.run("connective_senses", vectors=reading.vectors, ends=ends)
    return decode_senses(reading.network, "explicit", softmax(logits), senses)


def ends_of(phrases: Sequence[list[Range]]) -> Ints:
    """The first and the last word of each phrase."""
    return np.array([(p[0][0], p[-1][1] - 1) for p in phrases], dtype=np.int64).reshape(-1, 2)


def decode_phrases(probabilities: Floats, sentence_ids: Ints) -> list[Range]:
    """Runs of words from their outside, begin and inside probabilities."""
    continues = (probabilities[:, INSIDE] > probabilities[:, BEGIN]) & ~opens(sentence_ids)
    phrases: list[Range] = []
    for word in np.flatnonzero(probabilities[:, OUTSIDE] < 0.5).tolist():
        if phrases and phrases[-1][1] == word and continues[word]:
            phrases[-1] = (phrases[-1][0], word + 1)
        else:
            phrases.append((word, word + 1))
    return phrases


def find_correlatives(connectives: list[Connective]) -> list[list[str]]:
    """The pairs of parts that these gold connectives join."""
    parts = Counter(tuple(span.text.lower() for span in c.spans) for c in connectives)
    pairs = (pair for pair, count in parts.items() if count >= MIN_CORRELATIVE_COUNT)
    return sorted(list(pair) for pair in pairs if len(pair) == 2)


def join_correlatives(
    parts: list[Range], words: list[str], sentence_ids: Ints, correlatives: list[list[str]]
) -> list[list[Range]]:
    """Attach *then* to its *if*, for each pair of parts that the training data joins.

    The pairs are too rare to tag reliably, so a tagged second part looks back through its
    sentence for the first, tagged or not.
    """
    phrases = {part: [part] for part in parts}
    tagged = {word for start, end in parts for word in range(start, end)}
    pairs = [(first.split(), second.split()) for first, second in correlatives]
    for part in parts:
        start, end = part
        # In "and then", "then" answers no "if".
        if start - 1 in tagged or part not in phrases:
            continue
        openers = [first for first, second in pairs if second == words[start:end]]
        reach = range(start - 1, max(-1, start - CORRELATIVE_REACH), -1) if openers else ()
        for word in reach:
            if sentence_ids[word] != sentence_ids[start] or words[word] == words[start]:
                break
            opener = next((o for o in openers if words[word : word + len(o)] == o), None)
            if opener is None:
                continue
            first = (word, word + len(opener))
            is_free = tagged.isdisjoint(range(*first))
            if first[1] < start and (is_free or phrases.get(first) == [first]):
                phrases[first] = [first, *phrases.pop(part)]
                tagged.update(range(*first))
            break
    return sorted(phrases.values())
