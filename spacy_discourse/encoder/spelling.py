"""Words as a clean text would have them: in plain typography, and whole at the ends of lines."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import spacy
import srsly

PLAIN_QUOTES = str.maketrans("‘’‚“”„", "'''\"\"\"")
SOFT_HYPHEN = "\u00ad"
INVISIBLE = str.maketrans("", "", f"\ufeff\u200b{SOFT_HYPHEN}")
# A longer token is no word, and is not split.
MAX_SPLIT_CHARS = 100
# Not before "and" or "or", as in "pre- and post-war".
LINE_END_HYPHEN = re.compile(
    rf"[-\u2010{SOFT_HYPHEN}](?<=[^\W_].) ?(?:\r\n?|\n)[ \t]*(?=[^\W_])(?!(?:and|or)\s)"
)
# The bundled encoder's pieces serve as a dictionary.
VOCABULARY = Path(__file__).parent.parent / "data" / "en" / "tokenizer.json"


def plain_words(word: str, lang: str, *, is_changed: bool) -> list[str]:
    """One that has changed is split again, as the tokenizer would have split it."""
    composed = unicodedata.normalize("NFC", word).translate(INVISIBLE)
    is_changed |= composed != word
    is_split = is_changed and 1 < len(composed) <= MAX_SPLIT_CHARS and not composed.isalpha()
    parts = [token.text for token in _tokenizer(lang)(composed)] if is_split else [composed]
    return [part.translate(PLAIN_QUOTES) for part in parts]


def rejoin(halves: list[tuple[str, str]]) -> list[str]:
    """The words of a text's pairs of halves. A compound keeps its hyphen, as "well-known" does.

    Where the dictionary cannot tell, a pair goes as most of the others do.
    """
    votes = [_break_evidence(first[:-1].lower(), second.lower()) for first, second in halves]
    usual = 1 if sum(votes) >= 0 else -1
    words = []
    for (first, second), vote in zip(halves, votes, strict=True):
        fits = second[0].islower() or (first + second).isupper()
        is_break = fits and (first[-2] + second[0]).isalpha() and (vote or usual) > 0
        is_added = is_break or first[-1] == SOFT_HYPHEN
        words.append(first[:-1] + second if is_added else first + second)
    return words


def _break_evidence(head: str, tail: str) -> int:
    known = _dictionary()
    return 1 if head + tail in known else -(head in known and tail in known)


@cache
def _dictionary() -> frozenset[str]:
    return frozenset(srsly.read_json(VOCABULARY)["model"]["vocab"])


@cache
def _tokenizer(lang: str) -> Any:
    return spacy.blank(lang or "xx").tokenizer
