"""Several corpora as one."""

from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.training import Corpus, Example


class Mixture:
    """An epoch holds `path` and each of `others`, each as many times as is asked.

    The examples are read once: spaCy asks for them again for every component that it starts.
    """

    def __init__(self, path: str, repeats: int, others: dict[str, int]) -> None:
        self.repeats = {path: repeats, **others}
        self._examples: list[Example] = []

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if not self._examples:
            for path, repeats in self.repeats.items():
                if repeats and not Path(path).exists():
                    raise ValueError(f"{path} is missing. Convert it, or repeat it 0 times.")
                self._examples += list(Corpus(path)(nlp)) * repeats if repeats else []
        return iter(self._examples)
