"""Senses as bundles of primitives (Roze, Braud and Muller 2019, after Sanders et al. 1992).

The tables are derived from the definitions of the primitives and of the senses. They are not
those of Roze et al., which we have not seen, and which are for PDTB-2.
"""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from functools import cache


@dataclass(frozen=True)
class Primitives:
    """None is unspecified, or not applicable.

    The two orders run from Arg1 to Arg2, and in an RST node from the first child to the second.
    """

    polarity: str | None = None
    basic_operation: str | None = None
    source_of_coherence: str | None = None
    implication_order: str | None = None
    temporal_order: str | None = None
    conditional: bool | None = None
    alternative: bool | None = None
    specificity: bool | None = None


VALUES: dict[str, tuple[str | bool | None, ...]] = {
    "polarity": (None, "positive", "negative"),
    "basic_operation": (None, "causal", "additive"),
    "source_of_coherence": (None, "objective", "subjective"),
    "implication_order": (None, "basic", "non-basic"),
    "temporal_order": (None, "chronological", "anti-chronological", "synchronous"),
    "conditional": (False, True),
    "alternative": (False, True),
    "specificity": (False, True),
}

# A row names the values that hold. A yes-or-no primitive that it does not name is False.
PDTB = {
    "Temporal.Synchronous": "positive additive objective synchronous",
    "Temporal.Asynchronous.Precedence": "positive additive objective chronological",
    "Temporal.Asynchronous.Succession": "positive additive objective anti-chronological",
    "Contingency.Cause.Reason": "positive causal objective non-basic",
    "Contingency.Cause.Result": "positive causal objective basic",
    "Contingency.Cause.NegResult": "negative causal objective basic",
    "Contingency.Cause+Belief.Reason+Belief": "positive causal subjective non-basic",
    "Contingency.Cause+Belief.Result+Belief": "positive causal subjective basic",
    "Contingency.Cause+SpeechAct.Reason+SpeechAct": "positive causal subjective non-basic",
    "Contingency.Cause+SpeechAct.Result+SpeechAct": "positive causal subjective basic",
    "Contingency.Condition.Arg1-as-cond": "positive causal objective basic conditional",
    "Contingency.Condition.Arg2-as-cond": "positive causal objective non-basic conditional",
    "Contingency.Condition+SpeechAct": "positive causal subjective conditional",
    "Contingency.Negative-condition.Arg1-as-negCond": "negative causal objective basic conditional",
    "Contingency.Negative-condition.Arg2-as-negCond": (
        "negative causal objective non-basic conditional"
    ),
    "Contingency.Negative-condition+SpeechAct": "negative causal subjective conditional",
    "Contingency.Purpose.Arg1-as-goal": "positive causal non-basic anti-chronological",
    "Contingency.Purpose.Arg2-as-goal": "positive causal basic chronological",
    "Comparison.Concession.Arg1-as-denier": "negative causal non-basic",
    "Comparison.Concession.Arg2-as-denier": "negative causal basic",
    "Comparison.Concession+SpeechAct.Arg2-as-denier+SpeechAct": "negative causal subjective basic",
    "Comparison.Contrast": "negative additive",
    "Comparison.Similarity": "positive additive",
    "Expansion.Conjunction": "positive additive",
    "Expansion.Disjunction": "positive additive alternative",
    "Expansion.Equivalence": "positive additive subjective specificity",
    "Expansion.Exception.Arg1-as-excpt": "negative additive specificity",
    "Expansion.Exception.Arg2-as-excpt": "negative additive specificity",
    "Expansion.Instantiation.Arg1-as-instance": "positive additive specificity",
    "Expansion.Instantiation.Arg2-as-instance": "positive additive specificity",
    "Expansion.Level-of-detail.Arg1-as-detail": "positive additive specificity",
    "Expansion.Level-of-detail.Arg2-as-detail": "positive additive specificity",
    "Expansion.Manner.Arg1-as-manner": "positive additive objective synchronous specificity",
    "Expansion.Manner.Arg2-as-manner": "positive additive objective synchronous specificity",
    "Expansion.Substitution.Arg1-as-subst": "negative additive alternative",
    "Expansion.Substitution.Arg2-as-subst": "negative additive alternative",
}

# GUM's labels, with the nucleus first. Those that only organise the text have no primitives.
RST = {
    "adversative-antithesis": "negative additive subjective",
    "adversative-concession": "negative causal non-basic",
    "adversative-contrast": "negative additive",
    "causal-cause": "positive causal objective non-basic",
    "causal-result": "positive causal objective basic",
    "context-background": "positive additive",
    "context-circumstance": "positive additive objective",
    "contingency-condition": "positive causal non-basic conditional",
    "elaboration-additional": "positive additive specificity",
    "elaboration-attribute": "positive additive objective specificity",
    "evaluation-comment": "positive additive subjective",
    "explanation-evidence": "positive causal subjective non-basic",
    "explanation-justify": "positive causal subjective non-basic",
    "explanation-motivation": "positive causal subjective non-basic",
    "joint-disjunction": "positive additive alternative",
    "joint-list": "positive additive",
    "joint-sequence": "positive additive objective chronological",
    "mode-manner": "positive additive objective synchronous specificity",
    "mode-means": "positive causal objective non-basic",
    "purpose-attribute": "positive causal basic chronological",
    "purpose-goal": "positive causal basic chronological",
    "restatement-partial": "positive additive subjective specificity",
    "restatement-repetition": "positive additive subjective specificity",
    "topic-solutionhood": "positive causal non-basic",
}
REVERSED = {
    None: None,
    "basic": "non-basic",
    "non-basic": "basic",
    "chronological": "anti-chronological",
    "anti-chronological": "chronological",
    "synchronous": "synchronous",
}


def sense_levels(sense: str) -> list[str]:
    """`Temporal`, `Temporal.Asynchronous` and the sense itself, for a sense under those."""
    parts = sense.split(".")
    return [".".join(parts[:level]) for level in range(1, len(parts) + 1)]


@cache
def primitives_of(sense: str) -> Primitives | None:
    """The values that all PDTB-3 senses at or under this one share. Case does not matter.

    A sense that is not in the table takes its nearest ancestor's values; None if it has none.
    """
    for level in reversed(sense_levels(sense.lower())):
        rows = [astuple(_parse(row)) for s, row in PDTB.items() if level in sense_levels(s.lower())]
        if rows:
            columns = map(set, zip(*rows, strict=True))
            return Primitives(*(values.pop() if len(values) == 1 else None for values in columns))
    return None


def rst_primitives(relation: str, nuclearity: str) -> Primitives | None:
    if relation not in RST:
        return None
    values = _parse(RST[relation])
    if nuclearity != "SN":
        return values
    orders = REVERSED[values.implication_order], REVERSED[values.temporal_order]
    return replace(values, implication_order=orders[0], temporal_order=orders[1])


def compatible_senses(primitives: Primitives) -> list[str]:
    """The senses that contradict no value. A parent stands for its children if all are there."""
    wanted = astuple(primitives)
    ruled_out = {
        level
        for sense, row in PDTB.items()
        if any(
            None not in pair and pair[0] != pair[1]
            for pair in zip(wanted, astuple(_parse(row)), strict=True)
        )
        for level in sense_levels(sense)
    }
    highest = (next((s for s in sense_levels(leaf) if s not in ruled_out), None) for leaf in PDTB)
    return [sense for sense in dict.fromkeys(highest) if sense]


def hierarchical_scores(predicted: Iterable[str], gold: Iterable[str]) -> tuple[float, float]:
    """Precision and recall of two sets of senses, each with its ancestors (Kiritchenko 2005)."""
    found, wanted = (
        {level for sense in senses for level in sense_levels(sense.lower())}
        for senses in (predicted, gold)
    )
    shared = len(found & wanted)
    return shared / max(1, len(found)), shared / max(1, len(wanted))


@cache
def _parse(row: str) -> Primitives:
    words = row.split()
    return Primitives(
        *(
            name in words if True in values else next((v for v in values if v in words), None)  # type: ignore[arg-type]
            for name, values in VALUES.items()
        )
    )
