"""The terms of the training data, which travel from the corpus into every pipeline's metadata."""

from typing import Any

import srsly
from spacy.language import Language

NON_COMMERCIAL_GENRES = ("essay", "fiction", "letter", "podcast", "whow")
FIELDS = ("license", "notes", "sources")


def gum_terms(*, commercial: bool) -> dict[str, Any]:
    genres = "essays, fiction, letters, podcasts and how-to guides"
    if commercial:
        licence = "Trained on GUM (CC BY 4.0 annotations; texts under their own licences)"
        texts = f"The five genres with non-commercial texts ({genres}) were left out of training."
    else:
        licence = "Trained on GUM (CC BY 4.0 annotations; some texts CC BY-NC-SA, non-commercial)"
        texts = f"Five of its genres ({genres}) have non-commercial texts, and were trained on."
    source = {
        "name": "GUM V11",
        "url": "https://github.com/amir-zeldes/gum",
        "author": "Amir Zeldes and the Georgetown University annotators",
        "license": "Annotations CC BY 4.0; texts as listed in its LICENSE.txt",
    }
    notes = f"MIT covers the code of spacy-discourse, not the data behind these weights. {texts}"
    return {"license": licence, "notes": notes, "sources": [source]}


def load_terms(nlp: Language, path: str | None) -> Language:
    """Done as training starts, so that a corpus converted later cannot change the claim."""
    if path is not None:
        nlp.meta.update(srsly.read_json(path))
        encoder = nlp.config.interpolate()["components"]["transformer"]["model"]["name"]
        nlp.meta["sources"].append({"name": encoder, "license": "See its model card"})
    return nlp
