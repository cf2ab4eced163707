"""The word lists that the rules read."""

import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

BUNDLED = Path(__file__).parent.parent / "data" / "lexicons" / "en.json"
FORMAT_VERSION = 1


class Use(NamedTuple):
    """A phrase in one syntactic role: how often it is a connective there, and its usual sense."""

    share: float
    sense: str | None


class Hypothesis(NamedTuple):
    nuclearity: str
    relation: str
    share: float


@dataclass(frozen=True)
class Lexicon:
    lang: str
    # By phrase, then by role.
    connectives: dict[str, dict[str, Use]]
    correlatives: list[list[str]]
    # The relations that a cue permits with the text before its unit, and with the text after.
    backward_cues: dict[str, list[Hypothesis]]
    forward_cues: dict[str, list[Hypothesis]]
    reporting_verbs: frozenset[str]
    # For a noun or a name, those of he, she, it and they that agree with it.
    pronouns: dict[str, frozenset[str]]

    @classmethod
    def from_bytes(cls, data: bytes) -> "Lexicon":
        return _parse(data)


@lru_cache(maxsize=4)
def _parse(data: bytes) -> Lexicon:
    """The components of a pipeline share the result."""
    try:
        fields = json.loads(data)
        if fields.get("format", FORMAT_VERSION) > FORMAT_VERSION:
            raise ValueError("it was saved by a newer release of spacy-discourse")
        pronouns = fields.get("pronouns", {})
        return Lexicon(
            lang=fields.get("lang", "en"),
            connectives={
                phrase.lower(): {role: Use(float(u[0]), u[1]) for role, u in uses.items()}
                for phrase, uses in fields["connectives"].items()
            },
            correlatives=[[first, second] for first, second in fields.get("correlatives", [])],
            backward_cues=_cues(fields.get("backward_cues", {})),
            forward_cues=_cues(fields.get("forward_cues", {})),
            reporting_verbs=frozenset(fields.get("reporting_verbs", [])),
            pronouns={word.lower(): _pronouns(word, value) for word, value in pronouns.items()},
        )
    except (AttributeError, LookupError, TypeError) as error:
        raise ValueError(f"it is not a lexicon ({error!r})") from error


def _pronouns(word: str, value: Any) -> frozenset[str]:
    pronouns = frozenset(str(value).lower().split())
    if not pronouns or not pronouns <= {"he", "she", "it", "they"}:
        raise ValueError(f"the pronouns of {word!r} must be among he, she, it and they")
    return pronouns


def _cues(table: dict[str, list[Any]]) -> dict[str, list[Hypothesis]]:
    return {cue: [Hypothesis(n, r, float(s)) for n, r, s in rows] for cue, rows in table.items()}
