"""The `._.` attributes: views of the store."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from . import attributions, centers, gaps, mentions, partitions, relations, tree

get_segments = partial(partitions.get_partition, layer="segments")
set_segments = partial(partitions.set_partition, layer="segments")
get_edus = partial(partitions.get_partition, layer="edus")
set_edus = partial(partitions.set_partition, layer="edus")

EXTENSIONS: dict[str, tuple[Any, Callable[..., Any], Callable[..., None]]] = {
    "doc._.segments": (Doc, get_segments, set_segments),
    "doc._.topic_gaps": (Doc, gaps.get_gaps, gaps.set_gaps),
    "doc._.edus": (Doc, get_edus, set_edus),
    "doc._.connectives": (Doc, relations.get_connectives, relations.set_connectives),
    "doc._.relations": (Doc, relations.get_relations, relations.set_relations),
    "doc._.attributions": (Doc, attributions.get_attributions, attributions.set_attributions),
    "doc._.rst_tree": (Doc, tree.get_tree, tree.set_tree),
    "doc._.entity_mentions": (Doc, mentions.get_mentions, mentions.set_mentions),
    "doc._.mention_chains": (Doc, mentions.get_chains, mentions.set_chains),
    "doc._.centers": (Doc, centers.get_centers, centers.set_centers),
    "span._.antecedent": (Span, mentions.get_antecedent, mentions.set_antecedent),
    "token._.antecedent": (Token, mentions.get_antecedent, mentions.set_antecedent),
}


def register_extensions() -> None:
    """Register every attribute whose name is free."""
    for attribute, (owner, getter, setter) in EXTENSIONS.items():
        name = attribute.rpartition(".")[2]
        if not owner.has_extension(name):
            owner.set_extension(name, getter=getter, setter=setter)


def require_extensions(attributes: Iterable[str], component: str) -> None:
    """Refuse to run a component whose results another package's attribute would hide."""
    register_extensions()
    for attribute in attributes:
        owner, getter, _ = EXTENSIONS[attribute]
        name = attribute.rpartition(".")[2]
        # By module, because spaCy hands pickled copies of the getters to worker processes.
        if _origin(owner.get_extension(name)[2]) != _origin(getter):
            raise ValueError(
                f"{component} sets {owner.__name__}._.{name}, but other code has registered an "
                f"extension of that name. Rename that one, or remove it with "
                f"{owner.__name__}.remove_extension({name!r})."
            )


def _origin(getter: Any) -> str | None:
    return getattr(getattr(getter, "func", getter), "__module__", None)
