"""RST trees in the Lisp-like .dis format, with one node to a line as GUM writes them."""

import re
from dataclasses import dataclass, field

from spacy.tokens import Span

from ..annotations.tree import join
from ..annotations.types import RstNode

NODE = re.compile(
    r"\( (?P<role>Root|Nucleus|Satellite) \((?:leaf (?P<leaf>\d+)|span \d+ \d+)\)"
    r"(?: \(rel2par (?P<relation>[^)]+)\))?"
)


@dataclass
class _Open:
    role: str
    relation: str | None
    children: list[tuple["_Open", RstNode]] = field(default_factory=list)


def read_dis(text: str, edus: list[Span]) -> RstNode:
    """The tree over EDUs that are already known."""
    stack = [_Open("File", None)]
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        match = NODE.match(line)
        if match and not match["leaf"]:
            stack.append(_Open(match["role"], match["relation"]))
        elif match and 1 <= int(match["leaf"]) <= len(edus):
            leaf = RstNode(edus[int(match["leaf"]) - 1])
            stack[-1].children.append((_Open(match["role"], match["relation"]), leaf))
        elif line == ")" and len(stack) > 1 and stack[-1].children:
            closed = stack.pop()
            stack[-1].children.append((closed, _node(closed)))
        elif line:
            raise ValueError(f"line {number} is no node of a tree over {len(edus)} EDUs")
    if len(stack) > 1 or len(stack[0].children) != 1:
        raise ValueError("expected one complete tree")
    return stack[0].children[0][1]


def _node(parent: _Open) -> RstNode:
    roles = "".join(child.role[0] for child, _ in parent.children)
    # The relation is written on the satellite, or on every nucleus if there is none.
    relation = parent.children[max(0, roles.find("S"))][0].relation
    children = [node for _, node in parent.children]
    return join(children, roles if "S" in roles else "NN", relation, 1.0)
