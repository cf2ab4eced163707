"""Levels of the PDTB sense hierarchy and of GUM's RST labels."""


def level_two(sense: str) -> str:
    """`Contingency.Cause` for `Contingency.Cause.Reason`."""
    return ".".join(sense.split(".")[:2])


def relation_class(relation: str) -> str:
    """`causal` for `causal-cause`."""
    return relation.partition("-")[0]
