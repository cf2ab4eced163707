"""`chunk` as a LlamaIndex node parser."""

from collections.abc import Callable, Sequence
from typing import Any

from llama_index.core.bridge.pydantic import Field
from llama_index.core.node_parser import NodeParser
from llama_index.core.node_parser.node_utils import build_nodes_from_splits
from llama_index.core.schema import BaseNode, MetadataMode, TextNode
from llama_index.core.utils import get_tokenizer, get_tqdm_iterable
from spacy.language import Language

from .. import chunk, load
from ..applications.chunks.chunking import SIZE_COST


class DiscourseNodeParser(NodeParser):
    """Sizes are in the tokens of LlamaIndex's tokenizer, or of `tokenizer`, metadata included."""

    chunk_size: int = Field(default=512, gt=0)
    size_cost: float = Field(default=SIZE_COST, ge=0)
    tokenizer: Callable[[str], Sequence[Any]] = Field(default_factory=get_tokenizer, exclude=True)
    nlp: Language = Field(default_factory=load, exclude=True)

    @classmethod
    def class_name(cls) -> str:
        return "DiscourseNodeParser"

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        parsed: list[BaseNode] = []
        for node in get_tqdm_iterable(nodes, show_progress, "Parsing nodes"):
            shown = node.get_metadata_str(MetadataMode.ALL) * self.include_metadata
            if (room := self.chunk_size - len(self.tokenizer(f"{shown}\ncontext: "))) < 1:
                raise ValueError(f"The metadata leaves no room in chunks of {self.chunk_size}.")
            doc = self.nlp(node.get_content(MetadataMode.NONE))
            chunks = chunk(
                doc, room, length=lambda text: len(self.tokenizer(text)), size_cost=self.size_cost
            )
            chunks = [found for found in chunks if found.text.strip()]
            made = build_nodes_from_splits([c.text for c in chunks], node, id_func=self.id_func)
            for found, child in zip(chunks, made, strict=True):
                child.start_char_idx, child.end_char_idx = found.start_char, found.end_char
                if found.context:
                    child.metadata["context"] = found.context
            parsed += made
        return parsed

    def _postprocess_parsed_nodes(self, nodes: list[BaseNode], *args: Any) -> list[BaseNode]:
        """The base searches for each text, and in repeated text finds the wrong place."""
        texts = [node for node in nodes if isinstance(node, TextNode)]
        offsets = [(node.start_char_idx, node.end_char_idx) for node in texts]
        nodes = super()._postprocess_parsed_nodes(nodes, *args)
        for node, (start, end) in zip(texts, offsets, strict=True):
            node.start_char_idx, node.end_char_idx = start, end
        return nodes
