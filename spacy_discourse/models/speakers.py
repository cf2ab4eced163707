"""Turns of a dialogue, from the names that are written before them."""

import numpy as np

from ..annotations.mentions import PARTICIPANT_FAMILIES
from ..encoder.layout import Gap
from ..encoder.words import Ints, Words

MAX_NAME_WORDS = 3


def separate_speakers(entities: Ints, positions: Ints, words: Words) -> Ints:
    """Take each speaker's "I" out of an entity that is another speaker's."""
    turns = _turns(words)
    if len(set(turns.values())) < 2:
        return entities
    starts, names = np.array(list(turns)), list(turns.values())
    entities = entities.copy()
    owners: dict[int, str] = {}
    own_entities: dict[str, int] = {}
    for mention, (_, first, last) in enumerate(positions.tolist()):
        turn = int(starts.searchsorted(first, "right")) - 1
        is_self = first == last and words.texts[first].lower() in PARTICIPANT_FAMILIES[0]
        if turn >= 0 and (is_self or first in turns):
            speaker = names[turn]
            if owners.setdefault(int(entities[mention]), speaker) != speaker:
                entities[mention] = own_entities.get(speaker, mention)
                owners[int(entities[mention])] = speaker
            own_entities[speaker] = int(entities[mention])
    return entities


def _turns(words: Words) -> dict[int, str]:
    """By first word, each name that opens a line and has a colon after it."""
    turns = {}
    for start in np.flatnonzero((words.text_gaps >= Gap.LINE) & words.is_text).tolist():
        opening = words.texts[start : start + MAX_NAME_WORDS + 1]
        name = opening[: opening.index(":")] if ":" in opening else []
        if name and not any(word[:1].islower() for word in name):
            turns[start] = " ".join(name)
    return turns
