"""One page that needs no other file."""

import base64
import hashlib
from dataclasses import dataclass, field
from importlib.resources import files

from spacy.tokens import Doc

from ..layers import check_doc
from .curve import draw_curve
from .markup import element, escape
from .text import MarkedText
from .tree import draw_tree

TREE_HELP = "Click a span's numbers to fold it, or walk them with the arrow keys and press Enter."


@dataclass(frozen=True)
class Page:
    html: str = field(repr=False)

    def __str__(self) -> str:
        return self.html

    def _repr_html_(self) -> str:
        """In a frame, so that the page and the notebook cannot touch each other."""
        style = "width:100%;height:42rem;border:0"
        return element("iframe", srcdoc=self.html, sandbox="allow-scripts", style=style)


def render(doc: Doc, *, title: str = "Discourse analysis") -> Page:
    """Shows the layers that the Doc has."""
    check_doc(doc)
    style, script = (
        files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    text, tree = MarkedText(doc), doc._.rst_tree
    lists = (
        _list("relations", "Relations", list(text.relation_options())),
        element("p", element("b", "Arg1", class_="first"), element("b", "Arg2", class_="second")),
        element("p", id="detail", aria_live="polite"),
        _list("chains", "Chains", list(text.chain_options())),
    )
    reader = element("div", *text.topics(), id="text", tabindex=0, role="region", aria_label="Text")
    diagram = element("div", draw_tree(tree, foldable=True), id="tree") if tree else ""
    body = (
        element("h1", escape(title)),
        _section("Topic changes", draw_curve(doc)),
        _section("Text", element("div", reader, element("aside", *lists), class_="reader")),
        _section("RST tree", diagram and element("p", TREE_HELP, class_="help") + diagram),
    )
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        element("title", escape(title)),
        element("style", style),
    )
    parts = (
        element("head", *head),
        element("body", element("main", *body), element("script", script, type="module")),
    )
    return Page(f"<!doctype html>\n{element('html', *parts, lang=doc.lang_)}\n")


def _section(title: str, content: str) -> str:
    return content and element("section", element("h2", title), content)


def _list(name: str, title: str, options: list[str]) -> str:
    label = element("label", f"{title} ({len(options)})", for_=name)
    return label + element("select", *options, id=name, size=7)
