"""The XML of rstWeb and RSTTool: .rs3, and .rs4 without its signals and secondary edges."""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any

from lxml import etree
from spacy.tokens import Doc

from ..annotations.types import RstNode
from ..encoder.text import text_of
from .building import doc_from_units
from .files import MAX_DOCUMENT_BYTES, DroppedWarning, Source, read_bytes
from .strings import NOT_XML, without_controls
from .trees import UNNAMED, adjoined, forest_of, set_forest, with_satellites

EXTRAS = {"signals": "signals", "secedges": "secondary edges"}

# The editors refuse a file that lacks a relation of either type.
STAND_INS = {"rst": "elaboration-additional", "multinuc": "joint-other"}

Element = Any


def read_rs3(source: Source) -> Iterator[tuple[str, Doc]]:
    """The segments keep the order of the file, whatever their ids."""
    root = _parse(source)
    header, body = root.find("header"), root.find("body")
    if root.tag != "rst" or header is None or body is None:
        raise _fault(root, "expected <rst> with a <header> and a <body>")
    relations = _relations(header)
    nodes: dict[str, Element] = {}
    for element in body:
        if element.tag in EXTRAS:
            if len(element):
                warnings.warn(f"{EXTRAS[element.tag]} are dropped", DroppedWarning, stacklevel=2)
        elif element.tag not in ("segment", "group") or not element.get("id"):
            raise _fault(element, "expected a <segment> or a <group>, with an id")
        elif nodes.setdefault(element.get("id"), element) is not element:
            raise _fault(element, "another node has this id")
    segments = [node for node in nodes.values() if node.tag == "segment"]
    texts = ["".join(segment.itertext()) for segment in segments]
    for segment, text in zip(segments, texts, strict=True):
        if not text.strip():
            raise _fault(segment, "it has no text")
    doc, edus = doc_from_units(source.nlp, texts, source.raw_text())
    leaves = {segment: RstNode(edu) for segment, edu in zip(segments, edus, strict=True)}
    roots = _build(nodes, leaves, relations)
    try:
        set_forest(doc, roots)
    except ValueError as error:
        raise _fault(body, f"its trees interleave. {error}") from error
    yield source.name, doc


def _parse(source: Source) -> Element:
    """The file's own declaration names its encoding, unless the caller has named another."""
    is_default = source.encoding == Source.encoding
    data = (
        read_bytes(source.path, MAX_DOCUMENT_BYTES)
        if is_default
        else source.text(MAX_DOCUMENT_BYTES).encode()
    )
    parser = etree.XMLParser(
        encoding=None if is_default else "utf-8",
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        remedy = " Name its encoding, as in --encoding cp1252." * ("encoding" in error.msg.lower())
        raise ValueError(f"not well-formed XML: {error.msg}.{remedy}") from error


def _relations(header: Element) -> set[tuple[str, str]]:
    """Each relation's name, in lower case, and type. One without a type is RSTTool's schema."""
    relations = set()
    for element in header.iterfind("relations/*"):
        name, kind = element.get("name"), element.get("type", "multinuc")
        if element.tag != "rel" or name is None or kind not in STAND_INS:
            raise _fault(element, 'expected a <rel> with a name, of type "rst" or "multinuc"')
        relations.add((name.lower(), kind))
    return relations


def _build(
    nodes: dict[str, Element], leaves: dict[Element, RstNode], relations: set[tuple[str, str]]
) -> list[RstNode]:
    children = defaultdict(list)
    for node in nodes.values():
        if (parent := node.get("parent")) and parent not in nodes:
            raise _fault(node, f"its parent {parent} does not exist")
        children[nodes.get(parent)].append(node)
    order = list(children[None])
    for node in order:
        order += children[node]
    if unreached := set(nodes.values()).difference(order):
        raise _fault(min(unreached, key=lambda node: node.sourceline), "it hangs on a cycle")
    built: dict[Element, RstNode] = {}
    for node in reversed(order):
        parts: dict[bool, list[tuple[str, RstNode]]] = {True: [], False: []}
        for child in children[node]:
            name = child.get("relname", "").lower()
            parts[_is_nucleus(child, name, node, relations)].append((name, built.pop(child)))
        try:
            built[node] = with_satellites(
                leaves.get(node) or _core(node, parts[True]), parts[False]
            )
        except ValueError as error:
            raise _fault(node, str(error)) from error
    return list(built.values())


def _is_nucleus(node: Element, name: str, parent: Element, relations: set[tuple[str, str]]) -> bool:
    kind = parent.get("type") if parent.tag == "group" else "segment"
    if (name, kind) == ("span", "span") or (kind == "multinuc" and (name, kind) in relations):
        return True
    if (name, "rst") in relations:
        return False
    if name == "span" or (name, "multinuc") in relations:
        wanted = "span" if name == "span" else "multinuc"
        raise _fault(node, f"the relation {name!r} needs a group of type {wanted!r} as its parent")
    raise _fault(node, f"the relation {name!r} is not declared in the header")


def _core(group: Element, nuclei: list[tuple[str, RstNode]]) -> RstNode:
    names = {name for name, _ in nuclei}
    if not nuclei:
        raise ValueError("this group has no nucleus")
    if len(names) > 1 or (group.get("type") == "span" and len(nuclei) > 1):
        raise ValueError("a group needs one span, or nuclei of one relation")
    children = sorted((node for _, node in nuclei), key=lambda node: node.span.start)
    return adjoined(children, "NN", names.pop())


def _fault(element: Element, fault: str) -> ValueError:
    name = f"{element.tag} {element.get('id')}" if element.get("id") else f"<{element.tag}>"
    return ValueError(f"line {element.sourceline}, {name}: {fault}.")


def write_rs3(name: str, doc: Doc) -> str:
    roots = forest_of(doc)
    nodes = [node for root in roots for node in root.walk()]
    leaves, groups = [n for n in nodes if not n.children], [n for n in nodes if n.children]
    relations = {(_label(n), "rst" if n.satellite else "multinuc") for n in groups}
    kinds = {kind for _, kind in relations}
    relations |= {(relation, kind) for kind, relation in STAND_INS.items() if kind not in kinds}
    root = etree.Element("rst")
    declared = etree.SubElement(etree.SubElement(root, "header"), "relations")
    for relation, kind in sorted(relations):
        etree.SubElement(declared, "rel", name=relation, type=kind)
    body, numbers = etree.SubElement(root, "body"), count(1)

    def add(tag: str, **attributes: str) -> Element:
        return etree.SubElement(body, tag, {"id": str(next(numbers)), **attributes})

    def attach(child: Element, parent: Element, relation: str) -> None:
        child.attrib.update({"parent": parent.get("id"), "relname": relation})

    elements, text, end = {}, text_of(doc), 0
    for leaf in leaves:
        space = text[end : leaf.span.start_char] if end else ""
        end = leaf.span.end_char
        elements[id(leaf)] = add("segment")
        breaks = "\n" * min(2, len(f"{space}.".splitlines()) - 1)
        elements[id(leaf)].text = breaks + _for_xml(text[leaf.span.start_char : end])
    elements |= {id(n): add("group", type="span" if n.satellite else "multinuc") for n in groups}
    for node in groups:
        nuclei = [elements[id(nucleus)] for nucleus in node.nuclei]
        if node.satellite:
            # On a multinuclear group, a satellite with such a label would read as a nucleus.
            if nuclei[0].get("type") == "multinuc" and (_label(node), "multinuc") in relations:
                attach(nuclei.pop(), wrapper := add("group", type="span"), "span")
                nuclei.append(wrapper)
            attach(elements[id(node.satellite)], nuclei[0], _label(node))
        for nucleus in nuclei:
            attach(nucleus, elements[id(node)], "span" if node.satellite else _label(node))
    return etree.tostring(root, encoding="unicode", pretty_print=True)


def _label(node: RstNode) -> str:
    return _for_xml(node.relation or UNNAMED)


def _for_xml(text: str) -> str:
    if (kept := without_controls(text, NOT_XML)) != text:
        warnings.warn("control characters, which XML cannot hold, are replaced", DroppedWarning, 2)
    return kept
