"""DISRPT's files: .tok for EDUs and connectives, and .rels for pairs of units."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from spacy.tokens import Doc, Span

from ..algorithms.primitives import PDTB, sense_levels
from ..annotations.extensions import get_edus, set_edus
from ..annotations.relations import get_connectives, get_relations, set_connectives, set_relations
from ..annotations.senses import level_two, relation_class
from ..annotations.tree import get_tree
from .building import doc_from_tokens
from .files import Source, check_length
from .pdtb import relation_of
from .tables import Numbering, at, cell, need_columns, numbered_lines, parse_runs
from .trees import arcs_of, forest_of

RELS_HEADER = (
    "doc\tunit1_toks\tunit2_toks\tunit1_txt\tunit2_txt\ts1_toks\ts2_toks\tunit1_sent\tunit2_sent"
    "\tdir\trel_type\torig_label\tlabel\n"
)
# The labels of all years' shared tasks, in lower case.
EDU_STARTS = {"beginseg=yes", "seg=b-seg"}
CONNECTIVE_STARTS = {"seg=b-conn", "conn=b-conn"}
CONNECTIVE_INSIDES = {"seg=i-conn", "conn=i-conn"}
SENSES = {level.lower(): level for sense in PDTB for level in sense_levels(sense)}
GAP_MARK = "<*>"


def read_tok(source: Source) -> Iterator[tuple[str, Doc]]:
    """A layer is set on all documents of the file if any has it."""
    documents: list[tuple[str, list[tuple[str, set[str]]]]] = []
    for number, line in numbered_lines(source.text()):
        if line.startswith("# newdoc"):
            documents.append((line.partition("=")[2].strip() or source.name, []))
        elif not line.startswith("#"):
            with at(f"line {number}"):
                fields = need_columns(line.split("\t"), 10)
            documents = documents or [(source.name, [])]
            if fields[0].isdecimal():
                labels = set(fields[9].strip().lower().split("|"))
                documents[-1][1].append((cell(fields[1]), labels))
    seen = {label for _, rows in documents for _, labels in rows for label in labels}
    for name, rows in documents:
        words = _spaced(source, name, [form for form, _ in rows])
        if seen & EDU_STARTS:
            starts = [i for i, (_, labels) in enumerate(rows) if labels & EDU_STARTS]
            set_edus(words.doc, words.partition(starts))
        if seen & CONNECTIVE_STARTS:
            runs: list[list[int]] = []
            for i, (_, labels) in enumerate(rows):
                if labels & CONNECTIVE_INSIDES and runs and runs[-1][1] == i:
                    runs[-1][1] += 1
                elif labels & (CONNECTIVE_STARTS | CONNECTIVE_INSIDES):
                    runs.append([i, i + 1])
            set_connectives(words.doc, [words.span(*run) for run in runs])
        yield name, words.doc


def _spaced(source: Source, name: str, forms: list[str]) -> Numbering:
    with at(f"document {name}"):
        check_length(" ".join(forms), source.nlp)
    spaces = [" " * (i + 1 < len(forms)) for i in range(len(forms))]
    return Numbering(doc_from_tokens(source.nlp.vocab, forms, spaces))


def write_tok(name: str, doc: Doc) -> str:
    """The EDUs or, for a Doc that has none, the connectives. The tasks have a file each."""
    if (edus := get_edus(doc)) is None:
        return write_connective_tok(name, doc)
    return _tok(name, doc, {edu.start: "BeginSeg=Yes" for edu in edus})


def write_connective_tok(name: str, doc: Doc) -> str:
    if (connectives := get_connectives(doc)) is None:
        raise ValueError("it has no layer that this format holds. Analyse it with `parse`.")
    spans = [span for connective in connectives for span in connective.spans]
    labels = {token.i: "Seg=I-Conn" for span in spans for token in span}
    return _tok(name, doc, labels | {span.start: "Seg=B-Conn" for span in spans})


def _tok(name: str, doc: Doc, labels: dict[int, str]) -> str:
    words = enumerate((token for token in doc if not token.is_space), start=1)
    rows = ("\t".join([str(n), cell(t.text), *"_" * 7, labels.get(t.i, "_")]) for n, t in words)
    return "\n".join([f"# newdoc id = {cell(name)}", *rows, "\n"])


def read_rels(source: Source) -> Iterator[tuple[str, Doc]]:
    """Pairs become relations, over the words of the .tok file of the same name.

    Without that file the words come from the pairs' sentences, with `_` for all the others.
    """
    lines = numbered_lines(source.text())
    header = next(lines, (0, ""))[1].strip().split("\t")
    if missing := set(RELS_HEADER.split()) - {"rel_type", "orig_label", *header}:
        raise ValueError(f"line 1: the header lacks the column {min(missing)}.")
    documents = defaultdict(list)
    for number, line in lines:
        with at(f"line {number}"):
            fields = need_columns(line.split("\t"), len(header))
        if len(fields) == len(header) + 2:
            # Some of GUM's rows have the units' raw texts, which their header does not name.
            del fields[5:7]
        row = dict(zip(header, fields, strict=False))
        documents[row["doc"]].append((number, row))
    tok = source.path.with_suffix(".tok")
    docs = dict(read_tok(replace(source, path=tok))) if tok.is_file() else {}
    for name in dict.fromkeys([*docs, *documents]):
        rows = documents[name]
        words = Numbering(docs[name]) if name in docs else _from_sentences(source, name, rows)
        relations = []
        for number, row in rows:
            with at(f"line {number}"):
                units = [words.spans(row[f"unit{n}_toks"]) for n in "12"]
                label = (row.get("orig_label") or row["label"]).partition(";")[0].strip()
                kind, sense = row.get("rel_type") or "Implicit", SENSES.get(label.lower(), label)
                step = -1 if row["dir"] == "1>2" else 1
                relations.append(relation_of(kind, sense, "", [], *units[::step]))
        set_relations(words.doc, relations)
        yield name, words.doc


def _from_sentences(source: Source, name: str, rows: list[tuple[int, dict[str, str]]]) -> Numbering:
    forms: dict[int, str] = {}
    for number, row in rows:
        for n in "12":
            with at(f"line {number}"):
                runs = parse_runs(row[f"s{n}_toks"])
                texts = [text for text in row[f"unit{n}_sent"].split(" ") if text != GAP_MARK]
                if sum(end - start for start, end in runs) != len(texts):
                    raise ValueError(f"s{n}_toks does not count the words of unit{n}_sent.")
                if max(end for _, end in runs) > source.nlp.max_length:
                    raise ValueError(f"s{n}_toks is past the limit of {source.nlp.max_length:,}.")
            forms.update(zip((i for run in runs for i in range(*run)), texts, strict=False))
    return _spaced(source, name, [cell(forms.get(i, "")) for i in range(max(forms) + 1)])


def write_rels(name: str, doc: Doc) -> str:
    """The PDTB relations that have a sense or, for a Doc that has no such layer, the tree."""
    if (relations := get_relations(doc)) is None:
        return write_rst_rels(name, doc)
    pairs, rows = _Pairs(name, doc), []
    for relation in relations:
        if sense := relation.sense or ("hypophora" if relation.type == "Hypophora" else None):
            second = [*relation.arg2.spans, *(relation.connective or relation.arg2).spans]
            labels = relation.type, sense, level_two(sense)
            rows.append(pairs.row(relation.arg1.spans, second, *labels))
    return "".join(rows)


def write_rst_rels(name: str, doc: Doc) -> str:
    """The tree's dependencies. The parts of an interrupted unit count as one."""
    if get_tree(doc) is None and len(Numbering(doc).tokens):
        raise ValueError("it has no layer that this format holds. Analyse it with `parse`.")
    arcs = arcs_of(forest_of(doc))
    owners: dict[int, int] = {}
    units = defaultdict(list)
    for number, (edu, arc) in enumerate(arcs, start=1):
        owners[number] = owners.get(arc.head, number) if arc.relation == "same-unit" else number
        units[owners[number]].append(edu)
    pairs, rows = _Pairs(name, doc), []
    for number, (_, (head, relation, _, _)) in enumerate(arcs, start=1):
        if head and owners[number] == number:
            labels = "unknown", relation, relation_class(relation)
            rows.append(pairs.row(units[owners[head]], units[number], *labels))
    return "".join(rows)


class _Pairs:
    def __init__(self, name: str, doc: Doc) -> None:
        self.name, self.words = cell(name), Numbering(doc)
        self.forms = ["_".join(doc[i].text.split()) for i in self.words.tokens.tolist()]
        # Without sentences, a unit stands for its own.
        self.sentences = list(doc.sents) if doc.has_annotation("SENT_START") else []
        self.starts = np.array([sentence.start for sentence in self.sentences])

    def row(self, head: list[Span], dependent: list[Span], *labels: str) -> str:
        is_reversed = min(s.start for s in dependent) < min(s.start for s in head)
        units = (dependent, head) if is_reversed else (head, dependent)
        fields = [self.name]
        for sides in (units, [self._sentences(unit) for unit in units]):
            fields += [*map(self.words.numbers, sides), *map(self._text, sides)]
        fields += ["1>2" if is_reversed else "1<2", *(cell(label).lower() for label in labels)]
        return "\t".join(fields) + "\n"

    def _sentences(self, unit: list[Span]) -> list[Span]:
        first = self.starts.searchsorted(min(span.start for span in unit), "right") - 1
        return self.sentences[first : self.starts.searchsorted(max(s.end for s in unit))] or unit

    def _text(self, spans: list[Span]) -> str:
        return f" {GAP_MARK} ".join(" ".join(self.forms[a:b]) for a, b in self.words.runs(spans))
