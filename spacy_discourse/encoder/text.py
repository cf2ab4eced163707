"""A Doc's text, which spaCy joins from its tokens anew each time that it is asked."""

from weakref import WeakKeyDictionary

from spacy.tokens import Doc

_texts: WeakKeyDictionary[Doc, tuple[int, str]] = WeakKeyDictionary()


def token_signature(doc: Doc) -> int:
    """A number that changes with the Doc's tokens."""
    return hash(doc.to_array(["ORTH", "SPACY"]).tobytes())


def text_of(doc: Doc) -> str:
    signature = token_signature(doc)
    cached = _texts.get(doc)
    if cached is None or cached[0] != signature:
        cached = _texts[doc] = signature, doc.text
    return cached[1]
