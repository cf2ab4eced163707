"""A document's words, white space, syntax and sections; the other modules add their fields."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any

import conllu
import numpy as np
from spacy.tokens import Doc, Token

from ...annotations.extensions import get_segments, set_segments
from ...annotations.sentences import HOST, set_sentences
from ...encoder.text import text_of
from ..building import doc_from_tokens
from ..files import DroppedWarning, Source, check_length
from ..tables import Numbering, at, cell, need_columns, numbered_lines
from . import discourse, entities

Sentences = list[conllu.TokenList]

# The escapes of `SpacesAfter`, as UDPipe writes them. Other white space is \uXXXX.
ESCAPES = {" ": "s", "\t": "t", "\r": "r", "\n": "n"}
READ_FIELDS = {"SpaceAfter", "SpacesAfter", "SpacesBefore", "Discourse", "PDTB", "Entity"}


def read_conllu(source: Source) -> Iterator[tuple[str, Doc]]:
    for name, sentences in read_documents(source):
        with at(f"document {name}"):
            doc = to_doc(source, sentences)
        yield name, doc


def read_documents(source: Source) -> Iterator[tuple[str, Sentences]]:
    text = source.text()
    for number, line in numbered_lines(text):
        if not line.lstrip().startswith("#"):
            with at(f"line {number}"):
                fields = need_columns(line.split("\t"), 10)
                if not re.fullmatch(r"\d+([-.]\d+)?\t(\d+|_)", f"{fields[0].strip()}\t{fields[6]}"):
                    raise ValueError("its ID or its HEAD is not a number.")
    name, sentences = source.name, Sentences()
    try:
        for sentence in conllu.parse_incr(
            io.StringIO(text, newline=None), conllu.parser.DEFAULT_FIELDS
        ):
            if "newdoc" in sentence.metadata or "newdoc id" in sentence.metadata:
                if sentences:
                    yield name, sentences
                name, sentences = sentence.metadata.get("newdoc id") or source.name, []
            sentences.append(sentence)
    except conllu.exceptions.ParseException as error:
        raise ValueError(f"document {name}, sentence {len(sentences) + 1}: {error}") from error
    if sentences:
        yield name, sentences


def to_doc(source: Source, sentences: Sentences) -> Doc:
    """Paragraphs are set apart by blank lines, and headings open the segments."""
    header = sentences[0].metadata
    sentences = [sentence for sentence in sentences if _word_rows(sentence)]
    rows = [row for sentence in sentences for row in _word_rows(sentence)]
    misc = [row["misc"] or {} for row in rows]
    if any(fields.keys() - READ_FIELDS for fields in misc):
        warnings.warn("MISC fields other than GUM's three are dropped", DroppedWarning, 2)
    before = _unescaped(misc[0].get("SpacesBefore") if misc else header.get("spaces"))
    forms = [cell(row["form"]) for row in rows]
    words = Numbering(doc_from_tokens(source.nlp.vocab, forms, _spaces(sentences), before))
    check_length(text_of(words.doc), source.nlp)
    firsts = np.cumsum([0, *(len(_word_rows(sentence)) for sentence in sentences)])[:-1]
    set_sentences(words.doc, words.tokens[firsts], HOST)
    _add_syntax(words, sentences, firsts.tolist())
    discourse.read_fields(words, misc)
    transitions = [sentence.metadata.get("transition") for sentence in sentences]
    entities.read_fields(words, misc, header.get("global.Entity"), transitions)
    _add_sections(words, sentences, firsts.tolist())
    return words.doc


def _word_rows(sentence: conllu.TokenList) -> list[conllu.Token]:
    return [row for row in sentence if isinstance(row["id"], int)]


def _spaces(sentences: Sentences) -> list[str]:
    spaces: list[str] = []
    for i, sentence in enumerate(sentences):
        # What a multiword row says of the space after each of its words.
        glued: dict[int, dict[str, str]] = {}
        for row in sentence:
            fields = row["misc"] or {}
            if isinstance(row["id"], int):
                fields = glued.get(row["id"], fields)
                space = "" if fields.get("SpaceAfter") == "No" else " "
                spaces.append(_unescaped(fields.get("SpacesAfter")) or space)
                is_stated = "SpacesAfter" in fields
            elif row["id"][1] == "-":
                first, _, last = row["id"]
                glued = {n: {"SpaceAfter": "No"} for n in range(first, min(last, len(sentence)))}
                glued[last] = fields
        if not is_stated and i + 1 == len(sentences):
            spaces[-1] = ""
        elif not is_stated and {"newpar", "newpar id"} & sentences[i + 1].metadata.keys():
            spaces[-1] = "\n\n"
    return spaces


def _add_syntax(words: Numbering, sentences: Sentences, firsts: list[int]) -> None:
    doc, tokens = words.doc, words.tokens.tolist()
    rows = [row for sentence in sentences for row in _word_rows(sentence)]
    for i, row in zip(tokens, rows, strict=True):
        token = doc[i]
        token.lemma_, token.tag_ = row["lemma"] * (row["lemma"] != "_"), row["xpos"] or ""
        token.pos_ = row["upos"] * (row["upos"] != "_")
        if row["feats"]:
            token.set_morph({name: value or "" for name, value in row["feats"].items()})
    if not rows or any(row["head"] is None for row in rows):
        return
    # White space hangs on the token before it.
    heads, labels = np.maximum(np.arange(len(doc)) - 1, 0), ["dep"] * len(doc)
    heads[0] = tokens[0]
    for number, (first, sentence) in enumerate(zip(firsts, sentences, strict=True), start=1):
        own = _word_rows(sentence)
        if not _is_tree([row["head"] for row in own]):
            raise ValueError(f"sentence {number}: its HEADs are no tree.")
        for i, row in enumerate(own):
            heads[tokens[first + i]] = tokens[first + (row["head"] or i + 1) - 1]
            labels[tokens[first + i]] = row["deprel"]
    numbers = np.array([doc.vocab.strings.add(label) for label in labels], dtype=np.uint64)
    offsets = (heads - np.arange(len(doc))).astype(np.uint64)
    doc.from_array(["HEAD", "DEP"], np.column_stack((offsets, numbers)))  # type: ignore[arg-type]


def _is_tree(heads: list[int]) -> bool:
    ancestors = np.array([0, *heads])
    if ancestors.max() > len(heads):
        return False
    for _ in range(len(heads).bit_length()):
        ancestors = ancestors[ancestors]
    return not ancestors.any()


def _add_sections(words: Numbering, sentences: Sentences, firsts: list[int]) -> None:
    """From our own comments, else from GUM's headings after the first paragraph of text."""
    comments = dict(zip(firsts, (sentence.metadata for sentence in sentences), strict=True))
    labels = {first: meta["segment"] for first, meta in comments.items() if "segment" in meta}
    after_heading = True
    for first, meta in comments.items() if not labels else ():
        if "newpar" in meta:
            is_heading = (meta.get("newpar_block") or "").startswith("head")
            if is_heading and not after_heading:
                labels[first] = "_"
            after_heading = is_heading
    if labels:
        segments = words.partition(list(labels))
        for segment, first in zip(segments, sorted({0, *labels}), strict=True):
            segment.label_ = (labels.get(first) or "_").removeprefix("_")
        set_segments(words.doc, segments)


def _unescaped(spaces: str | None) -> str:
    letters = {letter: space for space, letter in ESCAPES.items()}
    escapes = re.findall(r"\\(u[0-9a-fA-F]{4}|[strn])", spaces or "")
    return "".join(letters.get(escape) or chr(int(escape[1:], 16)) for escape in escapes)


def _escaped(spaces: str) -> str:
    return "".join(f"\\{ESCAPES.get(space) or f'u{ord(space):04x}'}" for space in spaces)


def write_conllu(name: str, doc: Doc) -> str:
    words, text = Numbering(doc), text_of(doc)
    tokens = [doc[i] for i in words.tokens.tolist()]
    starts = [*(token.idx for token in tokens), len(text)]
    spaces = [text[token.idx + len(token) : starts[i + 1]] for i, token in enumerate(tokens)]
    misc: list[dict[str, str]] = [{} for _ in tokens]
    discourse.write_fields(words, misc)
    transitions = entities.write_fields(words, misc)
    comments: dict[str, Any] = {"newdoc id": cell(name), "global.Entity": entities.HEADER}
    if not tokens:
        return conllu.TokenList(
            [], conllu.Metadata(comments | {"spaces": _escaped(text)})
        ).serialize()
    if starts[0]:
        misc[0]["SpacesBefore"] = _escaped(text[: starts[0]])
    for i, space in enumerate(spaces):
        if not space:
            misc[i]["SpaceAfter"] = "No"
        elif space != " " or i + 1 == len(tokens):
            misc[i]["SpacesAfter"] = _escaped(space)
    segments = {words.range(s)[0]: cell(s.label_) for s in get_segments(doc) or []}
    sentences = doc.sents if doc.has_annotation("SENT_START") else [doc[:]]
    runs = [run for run in map(words.range, sentences) if run[0] < run[1]]
    parsed, parts = doc.has_annotation("DEP"), []
    for number, (start, end) in enumerate(runs, start=1):
        if not start or spaces[start - 1].count("\n") > 1:
            comments["newpar"] = None
        comments["sent_id"] = f"{'_'.join(name.split())}-{number}"
        optional = {"segment": segments.get(start), "transition": transitions.get(start)}
        comments |= {key: value for key, value in optional.items() if value}
        comments["text"] = cell(words.span(start, end).text)
        numbers = {token.i: n for n, token in enumerate(tokens[start:end], start=1)}
        rows = [_row(tokens[i], numbers, misc[i], parsed) for i in range(start, end)]
        parts.append(conllu.TokenList(rows, conllu.Metadata(comments)).serialize())
        comments = {}
    return "".join(parts)


def _row(token: Token, numbers: dict[int, int], misc: dict[str, str], parsed: bool) -> conllu.Token:
    # A parser can hang words on white space, which has no row.
    head = next((numbers[t.i] for t in token.ancestors if t.i in numbers), 0) if parsed else None
    return conllu.Token(
        id=numbers[token.i],
        form=cell(token.text),
        lemma=cell(token.lemma_),
        upos=cell(token.pos_),
        xpos=cell(token.tag_),
        feats=cell(str(token.morph)),
        head=head,
        deprel="root" if head == 0 else cell(token.dep_),
        deps=None,
        misc=dict(sorted(misc.items())) or None,
    )
