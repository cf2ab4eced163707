"""The terms of the training data, which travel from the corpus into every pipeline's metadata."""

from typing import Any

import srsly
from spacy.language import Language

NON_COMMERCIAL_GENRES = ("essay", "fiction", "letter", "podcast", "whow")
FIELDS = ("license", "notes", "sources")
SOURCES = (
    (
        "GUM V11",
        "https://github.com/amir-zeldes/gum",
        "Amir Zeldes and the Georgetown University annotators",
        "Annotations CC BY 4.0; texts as listed in its LICENSE.txt",
    ),
    ("LitBank", "https://github.com/dbamman/litbank", "David Bamman et al.", "CC BY 4.0"),
    (
        "GAP",
        "https://github.com/google-research-datasets/gap-coreference",
        "Kellie Webster et al.",
        "Apache-2.0",
    ),
    ("English Wikipedia", "https://en.wikipedia.org", "Wikipedia's editors", "CC BY-SA"),
    ("Wikinews", "https://en.wikinews.org", "Wikinews's editors", "CC BY 2.5"),
    ("Biology and Psychology", "https://openstax.org", "OpenStax", "CC BY 3.0"),
)


def corpus_terms(*, commercial: bool) -> dict[str, Any]:
    genres = "essays, fiction, letters, podcasts and how-to guides"
    if commercial:
        gum = "texts under their own licences"
        texts = f"GUM's five genres with non-commercial texts ({genres}) were left out of training."
    else:
        gum = "some texts CC BY-NC-SA, non-commercial"
        texts = f"Five of GUM's genres ({genres}) have non-commercial texts, and were trained on."
    others = "LitBank, OpenStax and Wikinews (CC BY), GAP (Apache-2.0) and Wikipedia (CC BY-SA)"
    notes = f"MIT covers the code of spacy-discourse, not the data behind these weights. {texts}"
    return {
        "license": f"Trained on GUM (CC BY 4.0 annotations; {gum}), {others}",
        "notes": notes,
        "sources": [
            dict(zip(("name", "url", "author", "license"), s, strict=True)) for s in SOURCES
        ],
    }


def load_terms(nlp: Language, path: str | None) -> Language:
    """Done as training starts, so that a corpus converted later cannot change the claim."""
    if path is not None:
        nlp.meta.update(srsly.read_json(path))
        encoder = nlp.config.interpolate()["components"]["transformer"]["model"]["name"]
        nlp.meta["sources"].append({"name": encoder, "license": "See its model card"})
    return nlp
