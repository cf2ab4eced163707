"""The RST tree as rstWeb draws it: a column for each EDU, arcs from satellites to nuclei.

Each shape has its `_Point`s in `data-x`, so that the page can fold columns away without laying
the tree out again.
"""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Doc

from ...annotations.types import RstNode
from ...formats.strings import excerpt
from .markup import element, escape

COLUMN, LEVEL, TOP, LINE = 140, 62, 44, 15
LINE_CHARS = 20
# How far down a preview looks for its nucleus, which keeps a deep tree linear.
PREVIEW_DEPTH = 70
INSET, ARROW_GAP = 7, 16
STYLE = """
.rst{font:12px sans-serif;text-anchor:middle}
.rst text{fill:var(--ink,#1d2430)}
.rst path{fill:none;stroke:var(--line,#6b7585);stroke-width:1.2;vector-effect:non-scaling-stroke}
.rst .label{fill:var(--label,#a8321f)}
.rst .label,.rst .units{paint-order:stroke;stroke:var(--paper,#fff);stroke-width:5}
.rst .units{fill:var(--accent,#1a5fb4);font-weight:bold}
.rst .arrow{fill:var(--line,#6b7585)}
.rst .preview{display:none;font-style:italic}
"""


class _Point(NamedTuple):
    """This share of the way across some columns, and then some pixels on."""

    start: int
    end: int
    share: float = 0.5
    shift: int = 0

    @property
    def x(self) -> float:
        return COLUMN * (self.start + self.share * (self.end - self.start)) + self.shift


class _Place(NamedTuple):
    start: int
    end: int
    # Where lines meet the node: above its nucleus.
    anchor: _Point


def tree_svg(doc: Doc) -> str:
    """A drawing that stands alone as an .svg file."""
    if doc._.rst_tree is None and doc._.edus != []:
        raise ValueError("Doc._.rst_tree is not set. Add discourse_relator to the pipeline.")
    return draw_tree(doc._.rst_tree, foldable=False)


def draw_tree(tree: RstNode | None, *, foldable: bool) -> str:
    nodes = list(tree.walk()) if tree else []
    leaves = [node for node in nodes if not node.children]
    places = {id(leaf): _Place(i, i + 1, _Point(i, i + 1)) for i, leaf in enumerate(leaves)}
    for node in (node for node in reversed(nodes) if node.children):
        start, end = places[id(node.children[0])].start, places[id(node.children[-1])].end
        anchor = places[id(node.nuclei[0])].anchor if node.satellite else _Point(start, end)
        places[id(node)] = _Place(start, end, anchor)
    tops, groups, height = {id(tree): TOP}, [], TOP
    for node in nodes:
        y, place = tops[id(node)], places[id(node)]
        tops |= {id(child): y + LEVEL for child in node.children}
        lines = [] if node.children else _wrap(node.span.text)
        height = max(height, y + LINE * (len(lines) + 2))
        ends = _Point(place.start, place.end, 0, INSET), _Point(place.start, place.end, 1, -INSET)
        shapes = [_path("M0 0H1", *ends, y)]
        if node.children:
            shapes.append(element("g", *_links(node, places, y), class_="links"))
        if node.children and foldable:
            preview = _wrap(excerpt(_head(node).span.text))
            shapes.append(_text(preview, place.anchor, y + LINE + 2, class_="preview"))
        shapes += [_text(lines, place.anchor, y + LINE + 2)] if lines else []
        button = {"role": "button", "tabindex": -1} if foldable and node.children else {}
        units = f"{place.start + 1}–{place.end}" if node.children else str(place.end)
        shapes.append(_text([units], place.anchor, y - 5, class_="units", **button))
        groups.append(element("g", *shapes, data_columns=f"{place.start} {place.end}"))
    size = {"width": COLUMN * max(1, len(leaves)), "height": height}
    paper = [] if foldable else [element("rect", fill="#fff", **size)]
    svg = {"xmlns": "http://www.w3.org/2000/svg", "class_": "rst", "data_column": COLUMN, **size}
    return element("svg", element("style", STYLE), *paper, *groups, **svg)


def _links(node: RstNode, places: dict[int, _Place], y: int) -> Iterator[str]:
    anchor, below = places[id(node)].anchor, y + LEVEL - 19
    for nucleus in node.nuclei:
        yield _path(f"M0 0L1 {LEVEL - 19}", anchor, places[id(nucleus)].anchor, y)
    label = [node.relation or ""]
    if node.satellite is None:
        yield _text(label, anchor, y + 22, class_="label")
        return
    start = places[id(node.satellite)].anchor
    end = anchor._replace(shift=ARROW_GAP if start > anchor else -ARROW_GAP)
    yield _path("M0 0C.25 -26 .75 -26 1 0", start, end, below)
    arrow = "M0 0l9 -2l-5 -6z" if start > anchor else "M0 0l-9 -2l5 -6z"
    yield element("path", d=arrow, class_="arrow", **_placed(below, end))
    yield _text(label, start, below - 24, end, class_="label")


def _placed(y: int, *points: _Point) -> dict[str, str]:
    x = sum(point.x for point in points) / len(points)
    numbers = ",".join(" ".join(map(str, point)) for point in points)
    return {"transform": f"translate({x} {y})", "data_x": numbers}


def _path(shape: str, start: _Point, end: _Point, y: int) -> str:
    """The shape runs from 0 to 1, and is stretched between the two."""
    stretch = f"translate({start.x} {y}) scale({end.x - start.x or 0.01} 1)"
    return element("path", d=shape, **_placed(y, start, end) | {"transform": stretch})


def _text(lines: list[str], point: _Point, y: int, *others: _Point, **attributes: object) -> str:
    rows = (element("tspan", escape(line), x=0, y=LINE * i) for i, line in enumerate(lines))
    return element("text", *rows, **_placed(y, point, *others), **attributes)


def _wrap(text: str) -> list[str]:
    return textwrap.wrap(" ".join(text.split()), LINE_CHARS)


def _head(node: RstNode) -> RstNode:
    for _ in range(PREVIEW_DEPTH):
        node = next(iter(node.nuclei), node)
    return node
