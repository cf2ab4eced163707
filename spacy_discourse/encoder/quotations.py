"""Quotations, by their marks."""

from collections.abc import Sequence

# Longer than this, an opening mark has most likely lost its partner.
MAX_WORDS = 400
OPENING_PUNCTUATION = frozenset(["(", "[", "-", "--", "–", "—", '"'])


def find_quotations(words: Sequence[str], spaced: Sequence[bool]) -> list[tuple[int, int]]:
    """The outer quotations as (first word, end word), marks included.

    The words have plain marks, and `spaced` says which have white space before them. A mark
    opens if it leans on the word after it, and closes if it leans on the one before. A speech
    that opens each paragraph anew is one quotation.
    """
    quotations = []
    first = latest = -1
    for i in (i for i, word in enumerate(words) if word in ('"', "'")):
        leans_right = i + 1 < len(words) and not spaced[i + 1]
        opens = leans_right and (spaced[i] or words[i - 1] in OPENING_PUNCTUATION)
        if first < 0 or i - latest > MAX_WORDS:
            first = latest = i if opens else -1
        elif words[i] != words[first]:
            continue
        elif spaced[i] and leans_right:
            latest = i
        elif not spaced[i]:
            quotations.append((first, i + 1))
            first = -1
    return quotations
