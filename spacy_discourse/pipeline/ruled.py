"""The base of the components that have a `rules` method."""

from typing import Any, ClassVar

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from ..rules.lexicon import BUNDLED, Lexicon
from .base import DiscoursePipe
from .data_file import DataFile


class RuledPipe(DiscoursePipe):
    """`rules` reads a host's dependency parse and a lexicon, which users can replace."""

    methods: ClassVar[tuple[str, ...]] = ("neural", "rules")

    def __init__(
        self, nlp: Language, name: str, model: Model, *, lexicon: str | None, **settings: Any
    ) -> None:
        super().__init__(nlp, name, model, **settings)
        if self.method == "rules":
            self.data = DataFile("lexicon.json", lexicon or BUNDLED, Lexicon.from_bytes)
        elif lexicon:
            raise ValueError(f"{name}: only the method 'rules' reads a lexicon.")

    @property
    def lexicon(self) -> Lexicon:
        return self.data.value

    def check(self, doc: Doc) -> None:
        if self.method != "rules":
            return
        if doc.lang_ != self.lexicon.lang:
            raise ValueError(
                f"{self.name} has a lexicon for the language {self.lexicon.lang!r}, and the Doc's "
                f"is {doc.lang_!r}. The 'rules' method is written for English."
            )
        if not all(map(doc.has_annotation, ("DEP", "POS"))):
            raise ValueError(
                f"The 'rules' method of {self.name} needs tags and a dependency parse. Add it at "
                "the end of a pipeline that has them, such as spacy.load('en_core_web_sm')."
            )
