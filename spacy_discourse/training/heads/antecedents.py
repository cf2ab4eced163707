"""The stages that score a mention's candidates."""

import torch
from torch import Tensor, nn

from ...models.coreference import DISTANCE_FEATURES, FORM_FEATURES, RECALLED, RECENT
from ...models.focus import CENTER_FEATURES, HISTORY_FEATURES
from .base import Stage
from .layers import Context, embedding, feed_forward, floats, gather, gather_from, ints

PAIR_WIDTH = 96


class MentionTable(Stage):
    """Each mention in context, projected for its two roles in a pair."""

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.dropout = nn.Dropout(dropout)
        self.project = nn.Linear(3 * width, hidden)
        self.context = Context(hidden, dropout)
        self.roles = nn.Linear(hidden, 4 * PAIR_WIDTH)

    def forward(self, vectors: Tensor, positions: Tensor) -> Tensor:
        states = self.context(self.project(self.dropout(gather(vectors, positions).flatten(1))))
        return self.roles(self.dropout(states)).reshape(-1, 4, PAIR_WIDTH).transpose(0, 1)

    def sample_inputs(self) -> dict[str, Tensor]:
        return {"vectors": floats(9, self.width), "positions": ints(5, 3)}


class Antecedents(Stage):
    """For each mention, a logit for opening a new entity and one for each candidate."""

    def __init__(self) -> None:
        super().__init__()
        self.product = nn.Linear(PAIR_WIDTH, PAIR_WIDTH)
        self.distances = embedding(DISTANCE_FEATURES, PAIR_WIDTH)
        self.forms = embedding(FORM_FEATURES, PAIR_WIDTH)
        self.scores = nn.Linear(PAIR_WIDTH, 1)
        self.new_entity = feed_forward(PAIR_WIDTH, 32, 1, 0.0)

    def forward(
        self,
        table: Tensor,
        mentions: Tensor,
        candidates: Tensor,
        distances: Tensor,
        forms: Tensor,
        mask: Tensor,
    ) -> Tensor:
        return self.score(table, mentions, candidates, self.embed(distances, forms), mask)

    def embed(self, distances: Tensor, forms: Tensor) -> Tensor:
        both = 4 * (self.distances.weight[:, None] + self.forms.weight)
        return gather(both.flatten(0, 1), distances * FORM_FEATURES + forms)

    def score(
        self, table: Tensor, mentions: Tensor, candidates: Tensor, features: Tensor, mask: Tensor
    ) -> Tensor:
        anaphors, queries = (gather_from(table, role, mentions) for role in (0, 1))
        antecedents, keys = (gather_from(table, role, candidates) for role in (2, 3))
        shared = (anaphors + self.product.bias)[:, None]
        products = nn.functional.linear(queries[:, None] * keys, self.product.weight)
        pairs = (products + antecedents + features + shared).relu()
        links = self.scores(pairs) + keys @ queries[:, :, None] / PAIR_WIDTH**0.5
        return torch.cat((self.new_entity(anaphors), links[..., 0] + mask), dim=1)

    def sample_inputs(self) -> dict[str, Tensor]:
        pairs = (3, RECENT + RECALLED)
        return {
            "table": floats(4, 5, PAIR_WIDTH),
            "mentions": ints(3),
            "candidates": ints(*pairs),
            "distances": ints(*pairs),
            "forms": ints(*pairs),
            "mask": floats(*pairs),
        }


class FocusedAntecedents(Antecedents):
    """The same, with features of each candidate's entity from centering."""

    def __init__(self) -> None:
        super().__init__()
        self.centers = embedding(CENTER_FEATURES, PAIR_WIDTH)
        self.history = embedding(HISTORY_FEATURES, PAIR_WIDTH)

    def forward(  # type: ignore[override]
        self,
        table: Tensor,
        mentions: Tensor,
        candidates: Tensor,
        distances: Tensor,
        forms: Tensor,
        mask: Tensor,
        centers: Tensor,
        history: Tensor,
    ) -> Tensor:
        focus = gather(4 * self.centers.weight, centers) + gather(4 * self.history.weight, history)
        return self.score(table, mentions, candidates, self.embed(distances, forms) + focus, mask)

    def sample_inputs(self) -> dict[str, Tensor]:
        inputs = super().sample_inputs()
        return inputs | {name: inputs["forms"].clone() for name in ("centers", "history")}
