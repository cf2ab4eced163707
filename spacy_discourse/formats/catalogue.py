"""Every format of annotations by name, and reading and writing files in any of them."""

import warnings
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import store
from . import dis, disrpt, pdtb, rs3, rsd, stored
from .conllu import document as conllu
from .files import DroppedWarning, Source, replace_file
from .tables import at

LAYERS = "segments edus connectives relations rst_tree attributions mentions centers"
TREE = "edus rst_tree"


@dataclass(frozen=True)
class Format:
    suffix: str
    read: Callable[[Source], Iterator[tuple[str, Doc]]]
    # One document's text. None for the DocBin, which is written as a whole.
    write: Callable[[str, Doc], str] | None
    layers: str
    holds_many: bool = False
    header: str = ""

    def files(self, docs: Mapping[str, Doc], path: Path) -> dict[Path, bytes]:
        """What to write so that `path` holds these documents."""
        if len(docs) != 1 and not self.holds_many:
            raise ValueError(f"a {self.suffix} file holds one document, not {len(docs)}.")
        for layer in (layer for layer in LAYERS.split() if layer not in self.layers.split()):
            if any(store.read(doc, layer) for doc in docs.values()):
                warnings.warn(f"{self.suffix} cannot hold the {layer}", DroppedWarning, 2)
        if self.write is None:
            return {path: stored.write_docbin(docs)}
        files = {path: "".join([self.header, *(self.write(*item) for item in docs.items())])}
        if self.write is pdtb.write_pdtb:
            files[path.with_suffix(".txt")] = next(iter(docs.values())).text
        return {path: text.encode() for path, text in files.items()}


# Of two formats with one suffix, the first is that suffix's.
FORMATS = {
    "json": Format(".json", stored.read_json, stored.write_json, LAYERS, True),
    "jsonl": Format(".jsonl", stored.read_json, stored.write_json, LAYERS, True),
    "spacy": Format(".spacy", stored.read_docbin, None, LAYERS, True),
    "rs3": Format(".rs3", rs3.read_rs3, rs3.write_rs3, TREE),
    "rs4": Format(".rs4", rs3.read_rs3, rs3.write_rs3, TREE),
    "dis": Format(".dis", dis.read_dis, dis.write_dis, TREE),
    "rsd": Format(".rsd", rsd.read_rsd, rsd.write_rsd, TREE),
    "conllu": Format(".conllu", conllu.read_conllu, conllu.write_conllu, LAYERS, True),
    "tok": Format(".tok", disrpt.read_tok, disrpt.write_tok, "edus", True),
    "conn-tok": Format(".tok", disrpt.read_tok, disrpt.write_connective_tok, "connectives", True),
    "rels": Format(
        ".rels", disrpt.read_rels, disrpt.write_rels, "relations", True, disrpt.RELS_HEADER
    ),
    "rst-rels": Format(
        ".rels", disrpt.read_rels, disrpt.write_rst_rels, "rst_tree", True, disrpt.RELS_HEADER
    ),
    "pdtb": Format(".pipe", pdtb.read_pdtb, pdtb.write_pdtb, "connectives relations"),
}
BY_SUFFIX = {found.suffix: found for found in reversed(FORMATS.values())}


def find_format(name: str | None, path: Path) -> Format:
    found = FORMATS.get(name) if name else BY_SUFFIX.get(path.suffix.lower())
    if found is None:
        fault = f"there is no format {name!r}" if name else "its suffix names no format"
        raise ValueError(f"{fault}. Choose from {', '.join(FORMATS)}.")
    return found


def read_docs(
    path: str | Path,
    nlp: Language | None = None,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    texts: str | Path | None = None,
) -> dict[str, Doc]:
    """A file's documents by name. `nlp` tokenizes formats that have no tokens; English by default.

    `texts` is a folder of raw texts, whose white space the Docs of trees and pipe files then get.
    """
    source = Source(Path(path), nlp or spacy.blank("en"), encoding, Path(texts) if texts else None)
    with at(str(path)):
        return uniquely_named(find_format(format, source.path).read(source))


def uniquely_named(named: Iterable[tuple[str, Doc]]) -> dict[str, Doc]:
    """A name that comes again gets a number."""
    docs: dict[str, Doc] = {}
    counts = Counter[str]()
    for name, doc in named:
        unique = name
        while unique in docs:
            counts[name] += 1
            unique = f"{name}-{counts[name] + 1}"
        docs[unique] = doc
    return docs


def write_docs(
    docs: Doc | Mapping[str, Doc], path: str | Path, *, format: str | None = None
) -> None:
    """Write a Doc, or Docs by name. A `DroppedWarning` names each layer that the format lacks."""
    path = Path(path)
    named = {path.stem: docs} if isinstance(docs, Doc) else docs
    with at(str(path)):
        write_files(find_format(format, path).files(named, path))


def write_files(files: Mapping[Path, bytes]) -> None:
    """The first comes last, so that where it is, the raw text that goes with it is too."""
    for path, data in list(files.items())[1:]:
        if not path.exists():
            replace_file(path, data)
        elif path.read_bytes().removeprefix(BOM_UTF8) != data:
            raise ValueError(f"its raw text would replace {path}, which holds another.")
    for path, data in list(files.items())[:1]:
        replace_file(path, data)
