"""Pronouns in corpora that label only some mentions: GAP's F1, and WinoBias's accuracy."""

from ..annotations.mentions import PRONOUN_FAMILY, get_mentions
from ..annotations.partial import get_known_mentions
from .counts import Counts, matches
from .offsets import Offsets

GENDERS = {PRONOUN_FAMILY["he"]: "masculine", PRONOUN_FAMILY["she"]: "feminine"}


def count_known_mentions(predicted: Offsets, gold: Offsets) -> Counts:
    """For the first labelled pronoun and each other phrase, whether the two corefer.

    A phrase stands for the longest predicted mention whose head it holds. Where only right
    phrases are labelled, as in WinoBias, the recall is the accuracy.
    """
    known = [m for m in get_known_mentions(gold.doc) or [] if not m.complete]
    families = [PRONOUN_FAMILY.get(mention.span.text.lower()) for mention in known]
    pronouns = [(m, GENDERS[f]) for m, f in zip(known, families, strict=True) if f in GENDERS]
    if not pronouns:
        return {}
    mentions = sorted(get_mentions(predicted.doc) or [], key=lambda mention: -len(mention.span))

    def entity(number: int) -> int | None:
        span = predicted.span(*gold.of(known[number].span))
        return next((m.entity for m in mentions if span.start <= m.head.i < span.end), None)

    pronoun, gender = pronouns[0]
    own = entity(known.index(pronoun))
    others = [i for i, family in enumerate(families) if family is None]
    found = {i for i in others if own is not None and entity(i) == own}
    wanted = {i for i in others if known[i].entity == pronoun.entity}
    totals = {"predicted": len(found), "gold": len(wanted)}
    right = len(found & wanted)
    return matches("gendered", right, **totals) | matches(f"gendered_{gender}", right, **totals)
