"""The content words that the topic classifier knows, and a fixed vector for each."""

from collections import Counter
from collections.abc import Iterable

import torch
from torch import Tensor, nn

from .encoder import WindowedTransformer
from .heads.topics import TERM_WIDTH

MAX_TERMS = 24_000


def choose_terms(texts: Iterable[list[str]]) -> list[str]:
    """Those that are in the most texts, sorted."""
    counts = Counter(term for terms in texts for term in dict.fromkeys(terms) if term.isalpha())
    return sorted(term for term, _ in counts.most_common(MAX_TERMS))


def embed_terms(encoder: WindowedTransformer, terms: list[str]) -> Tensor:
    """The mean of each one's pieces in the encoder's input embeddings, on their main axes."""
    if not terms:
        return torch.zeros(0, TERM_WIDTH)
    table = encoder.transformer.get_input_embeddings().weight.detach().cpu()
    pieces = encoder.windower.pieces(terms, [True] * len(terms))
    vectors = torch.stack([table[ids].mean(0) for ids in pieces])
    vectors -= vectors.mean(0)
    axes = torch.linalg.svd(vectors, full_matrices=False).Vh[:TERM_WIDTH]
    # A tiny encoder or corpus has too few axes.
    axes = nn.functional.pad(axes, (0, 0, 0, TERM_WIDTH - len(axes)))
    return nn.functional.normalize(vectors @ axes.T) * TERM_WIDTH**0.5
