"""The head of `texttiler`."""

import torch
from torch import Tensor, nn

from ...models.topics import COHESION_FEATURES
from .base import Head, Stage
from .layers import Context, feed_forward, floats, gather, ints, range_sums, with_previous

# The sizes of the blocks of sentences that are compared at each gap: by learned vectors, and by
# the vectors of their terms.
BLOCKS, TERM_BLOCKS = (1, 2, 4, 8), (1, 2, 4, 8, 16, 32)
TOPIC_WIDTH = 64
TERM_WIDTH = 128
MEMBERS = 3
# The share of the text's mean that is taken from each sentence. A cut shows in what is left,
# whatever the text is about.
CENTRING = 0.7
# Counts of sentences are told apart up to these: before and after a gap, and in the text.
MAX_COUNTS = (50, 50, 150)


class Topics(Stage):
    """For each sentence, logits for opening a section and a paragraph, and for section types.

    Weights of format 2 have one alone, without terms.
    """

    def __init__(self, width: int, hidden: int, types: int, dropout: float, *, terms: bool) -> None:
        super().__init__()
        self.width = width
        features = COHESION_FEATURES + len(BLOCKS) + terms * (len(TERM_BLOCKS) + len(MAX_COUNTS))
        self.dropout = nn.Dropout(dropout)
        self.topic = nn.Linear(width + terms * TERM_WIDTH, TOPIC_WIDTH)
        self.project = nn.Linear(2 * width + terms * TERM_WIDTH, hidden)
        self.cohesion = feed_forward(features, hidden, hidden, 0.0)
        self.context = nn.Sequential(Context(hidden, dropout), Context(hidden, dropout))
        self.boundaries = feed_forward(2 * hidden, hidden // 2, 2, dropout)
        self.types = feed_forward(hidden, hidden // 2, types, dropout)

    def forward(self, vectors: Tensor, ranges: Tensor, cohesion: Tensor) -> tuple[Tensor, Tensor]:
        return self.classify(pool_sentences(vectors, ranges), cohesion)

    def classify(self, pooled: Tensor, cohesion: Tensor) -> tuple[Tensor, Tensor]:
        """Several texts can stand side by side, along a second axis."""
        similarities = _block_similarities(self.topic(pooled[..., self.width :]), BLOCKS)
        features = torch.cat((cohesion, similarities), dim=-1)
        states = self.context(self.project(self.dropout(pooled)) + self.cohesion(3 * features))
        # Few sentences open either, and training starts from that.
        return self.boundaries(with_previous(states)) - 2, self.types(states)

    def sample_inputs(self) -> dict[str, Tensor]:
        return {
            "vectors": floats(9, self.width),
            "ranges": ints(4, 2) + 1,
            "cohesion": floats(4, COHESION_FEATURES),
        }


class TopicEnsemble(Stage):
    """The mean of several `Topics`, which also see a fixed vector for each content word.

    The encoder has learned to attend to form. These vectors still say what a word is about, also
    in subjects that training did not cover.
    """

    term_vectors: Tensor

    def __init__(self, width: int, hidden: int, types: int, dropout: float, terms: int) -> None:
        super().__init__()
        self.width = width
        self.register_buffer("term_vectors", torch.zeros(1 + terms, TERM_WIDTH))
        self.members = nn.ModuleList(
            Topics(width, hidden, types, dropout, terms=True) for _ in range(MEMBERS)
        )

    def forward(
        self, vectors: Tensor, ranges: Tensor, cohesion: Tensor, terms: Tensor
    ) -> tuple[Tensor, Tensor]:
        inputs = self.describe(pool_sentences(vectors, ranges), ranges, cohesion, terms)
        boundaries, types = zip(*(m.classify(*inputs) for m in self.members), strict=True)  # type: ignore[operator]
        return torch.stack(boundaries).mean(0), torch.stack(types).mean(0)

    def describe(
        self, pooled: Tensor, ranges: Tensor, cohesion: Tensor, terms: Tensor
    ) -> tuple[Tensor, Tensor]:
        """What every member reads of one text. Nothing in it is learned."""
        firsts, lasts = ranges[:, 0], ranges[:, 1] - 1
        counts = range_sums(terms.clamp(max=1), firsts, lasts).clamp(min=1)
        subjects = range_sums(gather(self.term_vectors, terms), firsts, lasts) / counts[:, None]
        directions = nn.functional.normalize(subjects - subjects.mean(0), dim=1)
        before = _row_numbers(pooled)
        places = torch.stack((before, before[-1] - before, before[-1] + 0 * before), dim=1)
        places = (1 + places.minimum(places.new_tensor(MAX_COUNTS))).float().log() / 4
        features = torch.cat((cohesion, _block_similarities(directions, TERM_BLOCKS), places), 1)
        rows = torch.cat((pooled, subjects), dim=1)
        return rows - CENTRING * rows.mean(0), features

    def sample_inputs(self) -> dict[str, Tensor]:
        return self.members[0].sample_inputs() | {"terms": ints(9)}  # type: ignore[operator]


def pool_sentences(vectors: Tensor, ranges: Tensor) -> Tensor:
    """Each sentence's first word, and the mean of all."""
    firsts, ends = ranges[:, 0], ranges[:, 1]
    means = range_sums(vectors, firsts, ends - 1) / (ends - firsts)[:, None]
    return torch.cat((vectors[firsts], means), dim=1)


def _row_numbers(rows: Tensor) -> Tensor:
    return torch.ones_like(rows.flatten(1)[:, 0], dtype=torch.int64).cumsum(0) - 1


def _block_similarities(rows: Tensor, blocks: tuple[int, ...]) -> Tensor:
    here = _row_numbers(rows)[:, None]
    sizes = here.new_tensor(blocks)
    before = range_sums(rows, (here - sizes).clamp(min=0), (here - 1).clamp(min=0))
    after = range_sums(rows, here, torch.minimum(here + sizes - 1, here[-1]))
    return nn.functional.cosine_similarity(before, after, dim=-1).transpose(1, -1)


class TopicHead(Head):
    """`topic_tuning` builds and trains it, once the encoder is fixed.

    Trained with the encoder, its noisy gradients cost every other task, and it learned less.
    """

    def add_layers(self) -> None:
        if "section_types" not in self.labels:
            return
        sizes = self.width, self.hidden, len(self.labels["section_types"]), self.dropout
        if "topic_terms" in self.labels:
            self.stages["topics"] = TopicEnsemble(*sizes, len(self.labels["topic_terms"]))
        else:
            self.stages["topics"] = Topics(*sizes, terms=False)
