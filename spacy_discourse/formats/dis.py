"""RST trees in the Lisp-like .dis format of the RST Discourse Treebank and GUM."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

from spacy.tokens import Doc

from ..annotations.tree import get_tree
from ..annotations.types import RstNode
from .building import doc_from_units
from .files import MAX_DOCUMENT_BYTES, DroppedWarning, Source
from .trees import UNNAMED, adjoined, forest_of, set_forest, with_satellites

MAX_DEPTH = 100_000
# Indentation stops here, which keeps a deep tree's file linear in its text.
MAX_INDENT = 40
PART = re.compile(
    r"\(\s*(?P<role>Root|Nucleus|Satellite)\b"
    r"|\(\s*(?:leaf|span|prom)[\d\s]+\)"
    r"|\(\s*rel2par\s+(?P<relation>[^()]+)\)"
    r"|\(\s*text\s+_!(?P<text>(?:(?!\(\s*text\s+_!).)*?)_!\s*\)"
    r"|(?P<close>\))|//TT_ERR|(?P<other>\S+)",
    re.DOTALL,
)
PARAGRAPH_MARK = "<P>"


@dataclass(eq=False)
class _Node:
    role: str
    offset: int
    relation: str = ""
    text: str | None = None
    children: list["_Node"] = field(default_factory=list)


def read_dis(source: Source) -> Iterator[tuple[str, Doc]]:
    text = source.text(MAX_DOCUMENT_BYTES)
    *nodes, top = _parse(text)
    leaves = [node for node in nodes if node.text]
    units = [re.sub(rf"{PARAGRAPH_MARK}\s*$", "\n\n", leaf.text or "") for leaf in leaves]
    for leaf, unit in zip(leaves, units, strict=True):
        if not unit.strip():
            raise _fault(text, leaf.offset, "this leaf has no text")
    doc, edus = doc_from_units(source.nlp, units, source.raw_text())
    built = {leaf: RstNode(edu) for leaf, edu in zip(leaves, edus, strict=True)}
    for node in (node for node in nodes if node.children):
        nuclei = [child for child in node.children if child.role != "Satellite"]
        satellites = [(c.relation, built[c]) for c in node.children if c.role == "Satellite"]
        try:
            if not nuclei:
                raise ValueError("this node has no nucleus")
            core = adjoined([built[child] for child in nuclei], "NN", nuclei[0].relation)
            built[node] = with_satellites(core, satellites)
        except ValueError as error:
            raise _fault(text, node.offset, str(error)) from error
    set_forest(doc, [built[root] for root in top.children])
    yield source.name, doc


def _parse(text: str) -> list[_Node]:
    """The nodes in the order in which they close, and last one that holds the roots."""
    stack, closed = [_Node("File", 0)], []
    for part in PART.finditer(text):
        node = stack[-1]
        if part["other"] or (len(stack) == 1 and not part["role"]):
            raise _fault(text, part.start(), f"{part[0][:30]!r} is no part of a tree")
        if part["role"]:
            stack.append(_Node(part["role"], part.start()))
            node.children.append(stack[-1])
            if len(stack) > MAX_DEPTH:
                raise _fault(text, part.start(), f"nested deeper than the limit of {MAX_DEPTH:,}")
        elif part["relation"]:
            node.relation = part["relation"].strip().lower()
        elif part["text"]:
            node.text = part["text"]
        elif part["close"]:
            if bool(node.text) == bool(node.children):
                raise _fault(text, node.offset, "a node needs either a text or children")
            closed.append(stack.pop())
    if len(stack) > 1:
        raise _fault(text, stack[-1].offset, "this node is never closed")
    return [*closed, *stack]


def _fault(text: str, offset: int, fault: str) -> ValueError:
    line = text.count("\n", 0, offset) + 1
    return ValueError(f"line {line}: {fault}.")


def write_dis(name: str, doc: Doc) -> str:
    """The format has one root, so a forest gets the one that `Doc._.rst_tree` gives it."""
    roots = [tree] if (tree := get_tree(doc)) else forest_of(doc)
    edus = [leaf.span for root in roots for leaf in root.leaves()]
    firsts = {edu.start: number for number, edu in enumerate(edus, start=1)}
    lasts = {edu.end: number for number, edu in enumerate(edus, start=1)}
    lines = []
    stack: list[tuple[RstNode | None, str, str, int]] = [(r, "Root", "", 0) for r in roots[::-1]]
    while stack:
        node, role, link, depth = stack.pop()
        indent = "  " * min(depth, MAX_INDENT)
        if node is None:
            lines.append(f"{indent})\n")
            continue
        first, last = firsts[node.span.start], lasts[node.span.end]
        if not node.children:
            after = doc[node.span.end : edus[first].start].text if first < len(edus) else ""
            text = _leaf_text(node.span.text) + PARAGRAPH_MARK * (after.count("\n") > 1)
            lines.append(f"{indent}( {role} (leaf {first}){link} (text _!{text}_!) )\n")
            continue
        lines.append(f"{indent}( {role} (span {first} {last}){link}\n")
        stack.append((None, "", "", depth))
        satellite, relation = node.satellite, re.sub(r"[()\s]", "_", node.relation or UNNAMED)
        for child in reversed(node.children):
            label = "span" if satellite and child is not satellite else relation
            role = "Satellite" if child is satellite else "Nucleus"
            stack.append((child, role, f" (rel2par {label})", depth + 1))
    return "".join(lines)


def _leaf_text(text: str) -> str:
    """The format cannot escape its own marks, so a space breaks them up."""
    line = " ".join(text.split())
    safe = re.sub(f"{PARAGRAPH_MARK}$", "<P >", line.replace("_!", "_ !"))
    if safe != line:
        warnings.warn("a space is put into each _! and <P> of the text", DroppedWarning, 2)
    return safe
