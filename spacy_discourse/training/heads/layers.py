"""Building blocks of several heads."""

import torch
from torch import Tensor, nn

from .base import Stage


def floats(*shape: int) -> Tensor:
    return torch.zeros(shape)


def ints(*shape: int) -> Tensor:
    return torch.zeros(shape, dtype=torch.int64)


def feed_forward(inputs: int, hidden: int, outputs: int, dropout: float) -> nn.Sequential:
    # A corpus can lack a whole kind of label, and ONNX has no layers without outputs.
    return nn.Sequential(
        nn.Dropout(dropout),
        nn.Linear(inputs, hidden),
        nn.ReLU(),
        nn.Linear(hidden, max(1, outputs)),
    )


def embedding(count: int, width: int) -> nn.Embedding:
    """A table that starts small enough to be added to other signals."""
    table = nn.Embedding(count, width)
    nn.init.normal_(table.weight, std=0.1)
    return table


def gather(rows: Tensor, indices: Tensor) -> Tensor:
    """`rows[indices]`, several times faster to train."""
    return nn.functional.embedding(indices, rows)


def gather_from(tables: Tensor, number: Tensor | int, indices: Tensor) -> Tensor:
    """`tables[number][indices]`. ONNX would copy that whole table for every batch."""
    return gather(tables.flatten(0, 1), indices + number * tables.shape[1])


def range_sums(rows: Tensor, firsts: Tensor, lasts: Tensor) -> Tensor:
    running = rows.cumsum(0)
    return running[lasts] - running[firsts] + rows[firsts]


def with_previous(rows: Tensor) -> Tensor:
    return torch.cat((rows, torch.cat((rows[:1] * 0, rows[:-1]))), dim=-1)


def project_pairs(linear: nn.Module, rows: Tensor, *, ahead: bool = False) -> Tensor:
    """`linear(with_previous(rows))`, or with the next row, without a wide copy of the rows."""
    weight, bias = linear.get_parameter("weight"), linear.get_parameter("bias")
    width = int(weight.shape[1]) // 2
    own, other = rows @ weight[:, :width].T, rows @ weight[:, width:].T
    edge = other[:1] * 0
    return own + torch.cat((other[1:], edge) if ahead else (edge, other[:-1])) + bias


class Context(nn.Module):
    """A residual BiLSTM over one document's units, which sees past the encoder's windows."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.lstm = nn.LSTM(width, width // 2, bidirectional=True)
        self.norm = nn.LayerNorm(width)

    def forward(self, rows: Tensor) -> Tensor:
        if rows.dim() == 2:
            return self.forward(rows[:, None])[:, 0]
        return self.norm(rows + self.lstm(self.dropout(rows))[0])


class WordTagger(Stage):
    """One of three tags for each word, from its vector and that of the word before."""

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.tags = feed_forward(2 * width, hidden, 3, dropout)

    def forward(self, vectors: Tensor) -> Tensor:
        dropout, linear, activation, tags = self.tags
        return tags(activation(project_pairs(linear, dropout(vectors))))

    def sample_inputs(self) -> dict[str, Tensor]:
        return {"vectors": floats(5, self.width)}
