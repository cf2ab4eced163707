"""RST dependencies in GUM's .rsd columns: unit, text, depth, and in 7 and 8 head and relation."""

from collections.abc import Iterator

from spacy.tokens import Doc

from .building import doc_from_units
from .files import MAX_DOCUMENT_BYTES, Source
from .tables import at, cell, need_columns, numbered_lines
from .trees import Arc, arcs_of, forest_of, set_arcs


def read_rsd(source: Source) -> Iterator[tuple[str, Doc]]:
    units: list[str] = []
    arcs = []
    for number, line in numbered_lines(source.text(MAX_DOCUMENT_BYTES)):
        if line.startswith("#"):
            continue
        with at(f"line {number}"):
            unit, text, depth, _, _, _, head, label, *_ = need_columns(line.split("\t"), 8)
            if unit.strip() != str(len(units) + 1) or not text.strip():
                raise ValueError(f"expected unit {len(units) + 1} and its text.")
            units.append(text)
            arcs.append(parse_arc(label.strip(), head, depth))
    doc, edus = doc_from_units(source.nlp, units, source.raw_text())
    set_arcs(doc, edus, arcs)
    yield source.name, doc


def parse_arc(label: str, head: str, depth: str) -> Arc:
    if not head.strip().isdecimal():
        raise ValueError(f"the head {head[:30]!r} is no unit's number.")
    relation = label[:-2] if label.endswith(("_m", "_r")) else label
    level = int(depth) if depth.isdecimal() else None
    return Arc(int(head), relation.lower(), label.endswith("_m"), level)


def write_rsd(name: str, doc: Doc) -> str:
    lines = []
    for number, (edu, arc) in enumerate(arcs_of(forest_of(doc)), start=1):
        label = cell(arc.relation) + ("_m" if arc.is_multinuclear else "_r" if arc.head else "")
        lines.append(
            f"{number}\t{cell(edu.text)}\t{arc.depth}\t_\t_\t_\t{arc.head}\t{label}\t_\t_\n"
        )
    return "".join(lines)
