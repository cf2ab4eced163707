"""A spacy-transformers model that reads the same windows as the exported encoder."""

import random
from collections.abc import Callable
from contextlib import nullcontext
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc, Span
from spacy_transformers import FullTransformerBatch
from spacy_transformers.data_classes import WordpieceBatch
from spacy_transformers.layers.transformer_model import TransformerModel
from thinc.api import Model, NumpyOps, PyTorchWrapper_v3
from thinc.types import Ragged
from transformers.modeling_outputs import BaseModelOutput

from ..encoder.windows import TOKEN_TYPES, Window, Windower
from ..encoder.words import Words
from .adapters import Adapters
from .dropout import use_fast_dropout

# Training windows are filled between this much and fully, so their cuts move.
MIN_FILL = 0.75
# PyTorch builds and keeps a CPU kernel for every shape that it meets.
PAD_TO = 8
# In prediction, so that memory grows with a long Doc only by its vectors.
BATCH_WINDOWS = 8
# Of content words, in training, so that the heads cannot learn the documents by heart.
MASKED_SHARE = 0.12


class WindowedTransformer(Model[list[Doc], FullTransformerBatch]):
    """The first `layers` layers of a BERT-like model from the Hugging Face hub or a folder.

    With a `rank`, the model stays as it is, and adapters of that rank learn.
    """

    def __init__(self, name: str, layers: int, window: int, margin: int, rank: int) -> None:
        # Attention dropout is slow, and rules out PyTorch's fused kernel.
        config = {"num_hidden_layers": layers, "attention_probs_dropout_prob": 0.0}
        pretrained = TransformerModel(name, _whole_docs, {"use_fast": True}, config)
        self.adapters = Adapters(rank) if rank else None
        saving: Any = {
            "serialize_model": Adapters.to_bytes,
            "deserialize_model": Adapters.from_bytes,
        }
        learners = [PyTorchWrapper_v3(self.adapters, **saving)] if self.adapters else []
        super().__init__(
            "windowed-transformer",
            _forward,
            init=_initialize,
            layers=[pretrained, *learners],
            dims={"nO": None},
            attrs={"windows": {"size": window, "margin": margin}},
        )
        self._windower: Windower | None = None

    @property
    def transformer(self) -> Any:
        return self.layers[0].transformer  # type: ignore[attr-defined]

    @property
    def tokenizer(self) -> Any:
        return self.layers[0].tokenizer  # type: ignore[attr-defined]

    @property
    def window_settings(self) -> dict[str, int]:
        return {**self.attrs["windows"], "unknown_id": self.tokenizer.unk_token_id}

    @property
    def windower(self) -> Windower:
        if self._windower is None:
            tokenizer_json = self.tokenizer.backend_tokenizer.to_str()
            self._windower = Windower(tokenizer_json, **self.window_settings)
        return self._windower


def _whole_docs(docs: list[Doc]) -> list[list[Span]]:
    return [[doc[:]] for doc in docs]


def _initialize(model: WindowedTransformer, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize()
    model.set_dim("nO", model.layers[0].get_dim("nO"))
    embeddings = model.transformer.embeddings
    if not hasattr(embeddings, "token_type_embeddings"):
        raise ValueError("The encoder must have token types, as BERT, MiniLM and RoBERTa do.")
    if model.transformer.config.type_vocab_size != TOKEN_TYPES:
        # Every type starts as the one that the model was pretrained with.
        rows = embeddings.token_type_embeddings.weight.detach()[:1].repeat(TOKEN_TYPES, 1)
        embeddings.token_type_embeddings = torch.nn.Embedding.from_pretrained(rows, freeze=False)
        model.transformer.config.type_vocab_size = TOKEN_TYPES
    if model.adapters and not model.adapters.tensors:
        model.adapters.build(model.transformer)


def _prepare_for_training(transformer: Any) -> None:
    """Done at each step, since loading a checkpoint replaces the model."""
    use_fast_dropout(transformer)
    if _has_fast_bfloat16() and transformer.device.type == "cpu":
        # In bfloat16 the fused kernel takes twice as long.
        transformer.set_attn_implementation("eager")
    # A small corpus would move the few words that it has away from all the others.
    transformer.get_input_embeddings().requires_grad_(False)


def _forward(
    model: WindowedTransformer, docs: list[Doc], is_train: bool
) -> tuple[FullTransformerBatch, Callable[[FullTransformerBatch], list[Doc]]]:
    texts = [Words.of(doc) for doc in docs]
    fill = random.uniform(MIN_FILL, 1.0) if is_train else 1.0
    by_doc = [
        model.windower(words, fill=fill) if len(doc) else []
        for doc, words in zip(docs, texts, strict=True)
    ]
    windows = [window for doc_windows in by_doc for window in doc_windows]
    pieces = _pad(windows, model.tokenizer.pad_token_id)
    width = pieces.input_ids.shape[1]
    rows = np.concatenate([i * width + window.rows for i, window in enumerate(windows)])
    if is_train and model.tokenizer.mask_token_id is not None:
        ids = np.asarray(pieces.input_ids)
        ids.put(rows[_words_to_mask(docs, texts)], model.tokenizer.mask_token_id)
    if is_train:
        _prepare_for_training(model.transformer)
    with (
        torch.autocast("cpu", torch.bfloat16, enabled=is_train and _has_fast_bfloat16()),
        model.adapters.applied_to(model.transformer) if model.adapters else nullcontext(),
    ):
        network = model.layers[0].layers[0]
        if is_train:
            output, backprop = network(pieces, True)
            states = output.last_hidden_state
        else:
            parts = (pieces[i : i + BATCH_WINDOWS] for i in range(0, len(windows), BATCH_WINDOWS))
            states = torch.cat([network.predict(part).last_hidden_state for part in parts])

    counts = (np.bincount(w.tokens, minlength=len(doc)) for doc, w in zip(docs, texts, strict=True))
    lengths = np.concatenate(list(counts))
    batch = FullTransformerBatch(
        spans=[_tiles(*doc_parts) for doc_parts in zip(docs, texts, by_doc, strict=True)],
        wordpieces=pieces,
        model_output=BaseModelOutput(last_hidden_state=states),
        align=Ragged(NumpyOps().asarray1i(rows), NumpyOps().asarray1i(lengths)),
    )

    def backprop_batch(d_batch: FullTransformerBatch) -> list[Doc]:
        backprop(d_batch.model_output)
        return docs

    return batch, backprop_batch


def _words_to_mask(docs: list[Doc], texts: list[Words]) -> np.ndarray:
    flags = [doc.to_array(["IS_ALPHA", "IS_STOP"]) for doc in docs]
    is_alpha, is_stop = np.vstack([f[w.tokens] for f, w in zip(flags, texts, strict=True)]).T
    is_text = np.concatenate([words.is_text for words in texts])
    return is_text & (is_alpha > is_stop) & (np.random.random(len(is_stop)) < MASKED_SHARE)


def _has_fast_bfloat16() -> bool:
    """Where the processor has to emulate bfloat16, it is slower than float32."""
    # Older PyTorch releases cannot tell.
    capabilities: Any = getattr(torch.cpu, "get_capabilities", dict)()
    return any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))


def _pad(windows: list[Window], pad_id: int) -> WordpieceBatch:
    lengths = [len(window.ids) for window in windows]
    mask = np.arange(-(-max(lengths) // PAD_TO) * PAD_TO) < np.array(lengths)[:, None]
    ids, types = np.full(mask.shape, pad_id), np.zeros(mask.shape, dtype=np.int64)
    ids[mask] = np.concatenate([window.ids for window in windows])
    types[mask] = np.concatenate([window.types for window in windows])
    return WordpieceBatch([[]] * len(windows), ids, mask.astype("float32"), lengths, types)  # type: ignore[arg-type]


def _tiles(doc: Doc, words: Words, windows: list[Window]) -> list[Span]:
    """For each window, the tokens that it owns."""
    firsts = np.cumsum([len(window.rows) for window in windows[:-1]], dtype=np.int64)
    edges = [0, *words.tokens[firsts].tolist(), len(doc)] if windows else []
    return [doc[start:end] for start, end in pairwise(edges)]
