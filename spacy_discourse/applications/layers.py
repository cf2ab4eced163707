"""The layers that a tool cannot do without."""

from typing import Any

from spacy.tokens import Doc

SET_BY = {
    "edus": "edu_segmenter",
    "relations": "discourse_relator",
    "entity_mentions": "centering_coref",
    "centers": "centering_coref",
}


def check_doc(doc: Doc) -> None:
    if not isinstance(doc, Doc):
        raise TypeError(f"Expected a Doc, not {type(doc).__name__}. Pass nlp(text).")


def need(doc: Doc, attribute: str) -> list[Any]:
    check_doc(doc)
    if (value := doc._.get(attribute)) is None:
        raise ValueError(
            f"Doc._.{attribute} is not set. Add {SET_BY[attribute]} to the pipeline, "
            "or use spacy_discourse.load()."
        )
    return value
