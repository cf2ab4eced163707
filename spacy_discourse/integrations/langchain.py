"""`chunk` as a LangChain text splitter."""

import copy
from collections.abc import Iterable, Iterator
from typing import Any

from langchain_core.documents import Document
from langchain_text_splitters import TextSplitter
from spacy.language import Language

from .. import Chunk, chunk, load
from ..applications.chunks.chunking import SIZE_COST

DEFAULT_CHARACTERS = 1500


class DiscourseTextSplitter(TextSplitter):
    """Sizes are in characters, unless `length_function` counts something else."""

    def __init__(
        self,
        chunk_size: int = DEFAULT_CHARACTERS,
        *,
        nlp: Language | None = None,
        size_cost: float = SIZE_COST,
        **kwargs: Any,
    ) -> None:
        if kwargs.pop("chunk_overlap", 0):
            raise ValueError("These chunks do not overlap: each has a context instead.")
        super().__init__(chunk_size=chunk_size, chunk_overlap=0, **kwargs)
        self.nlp, self.size_cost = nlp or load(), size_cost

    def split_text(self, text: str) -> list[str]:
        return [found.text for _, found in self._chunks([text])]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        documents = []
        for number, found in self._chunks(texts):
            metadata = copy.deepcopy(metadatas[number]) if metadatas else {}
            metadata["context"] = found.context
            if self._add_start_index:
                metadata["start_index"] = found.start_char
            documents.append(Document(page_content=found.text, metadata=metadata))
        return documents

    def _chunks(self, texts: Iterable[str]) -> Iterator[tuple[int, Chunk]]:
        for number, doc in enumerate(self.nlp.pipe(texts)):
            chunks = chunk(
                doc, self._chunk_size, length=self._length_function, size_cost=self.size_cost
            )
            yield from ((number, found) for found in chunks if found.text.strip())
