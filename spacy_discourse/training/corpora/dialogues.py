"""Gold dialogues with the speakers' names written before their turns, as in a transcript."""

import re
from collections import Counter
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ...annotations.mentions import PARTICIPANT_FAMILIES, get_mentions
from ...formats.json import Json, from_json, to_json

# The units that take a name in, where it is written at their start.
WIDENED = ("sentences", "segments", "edus", "rst_tree", "centers")
NAME_PART = re.compile(r"[A-Z][a-z]+|[A-Z]+(?![a-z])|\d+")
MAX_NAME_PARTS = 2


def with_speakers(doc: Doc, speakers: list[str | None]) -> Doc | None:
    """From each sentence's speaker. None unless there are several.

    A name is a mention of the entity that its speaker most often calls "I".
    """
    turns: dict[int, str] = {}
    for sentence, speaker, before in zip(doc.sents, speakers, [None, *speakers], strict=False):
        if speaker and speaker != before and NAME_PART.search(speaker):
            turns[sentence.start_char] = speaker
    if len(set(turns.values())) < 2:
        return None
    names = {at: NAME_PART.findall(name)[:MAX_NAME_PARTS] for at, name in turns.items()}
    labels = [f"{' '.join(parts)}: " for parts in names.values()]
    places, shifts = np.array(list(turns)), np.cumsum([0, *map(len, labels)])

    def move(offset: int, side: Any) -> int:
        return offset + int(shifts[places.searchsorted(offset, side)])

    def moved(value: Any, start_side: str = "right") -> Any:
        if isinstance(value, list):
            return [moved(item, start_side) for item in value]
        if not isinstance(value, dict):
            return value
        sides = {"start": start_side, "head": "right", "end": "left"}
        return {k: move(v, sides[k]) if k in sides else moved(v) for k, v in value.items()}

    data: Json = {k: moved(v, "left" if k in WIDENED else "right") for k, v in to_json(doc).items()}
    text = data["text"]
    pieces = (text[a:b] for a, b in zip([0, *turns], [*turns, len(text)], strict=True))
    data["text"] = "".join(a + b for a, b in zip(["", *labels], pieces, strict=True))
    data["tokens"] = [[move(start, "right"), move(end, "left")] for start, end in data["tokens"]]
    entities = _speaker_entities(doc, speakers)
    for (at, speaker), label in zip(turns.items(), labels, strict=True):
        start = move(at, "left")
        data["tokens"] += [
            [start + m.start(), start + m.end()] for m in re.finditer(r"\w+|:", label)
        ]
        bounds = {"start": start, "end": start + len(label) - 2, "head": start}
        data["mentions"].append({**bounds, "entity": entities[speaker], "kind": "name"})
    data["tokens"].sort()
    return from_json(data, doc.vocab)


def _speaker_entities(doc: Doc, speakers: list[str | None]) -> dict[str | None, int]:
    starts = np.array([sentence.start for sentence in doc.sents])
    votes: dict[str | None, Counter[int]] = {speaker: Counter() for speaker in speakers}
    for mention in get_mentions(doc) or []:
        if mention.span.text.lower() in PARTICIPANT_FAMILIES[0]:
            speaker = speakers[starts.searchsorted(mention.span.start, "right") - 1]
            votes[speaker][mention.entity] += 1
    return {
        speaker: max(counts, key=counts.__getitem__, default=-number)
        for number, (speaker, counts) in enumerate(votes.items(), start=1)
    }
