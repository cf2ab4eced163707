"""The blocks of Markdown in a text: what is markup or code, and where a block starts."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .layout import SENTENCE_ENDS
from .tags import COMMENT, TAG

# As word processors and PDFs have them.
BULLETS = "•◦▪‣●"
LOOKALIKES = str.maketrans(f"\ufeff\0{BULLETS}", " \ufffd" + "*" * len(BULLETS))
# A text with no table's border and none of these has no block but paragraphs, and is not parsed.
BLOCK_SIGN = re.compile(
    rf"[\r\n][ \t\ufeff]*(?:[-+*_#>=`~<[{BULLETS}]|\$\$|\d{{1,9}}[.)][\s\ufeff])"
)
LINE_END = re.compile(r"\r\n?|\n")
CELL_BORDER = re.compile(r"(?<!\\)\|")
QUOTE_MARKS = re.compile(r"[\s>]*")
# It opens the text, after a byte order mark at most.
FRONT_MATTER = r"(?<!..)(?P<rule>---|\+\+\+) *\n[a-z_][\w-]* *[:=].*?\n(?P=rule)"
SCRIPT = r"<(?P<name>script|style)\b(?:(?!<(?P=name)).)*?</(?P=name)>"
FORMULA = r"\$\$(?:(?!\$\$|\n\n).)+\$\$"
# Whole lines that are no prose, unless they are never closed.
ASIDE = re.compile(
    rf"(?:{FRONT_MATTER}|{SCRIPT}|{FORMULA}|(?:(?:{COMMENT}|{TAG})[ \t]*)++)[ \t]*$",
    re.DOTALL | re.MULTILINE,
)
ASIDE_TYPES = ("aside", "definition")
# Without this, "[Ana]: Yes." would define a link.
ADDRESS = re.compile(r"[/#]|\w\.\w")


class Role(IntEnum):
    PROSE = 0
    HEADING = 1
    MARKUP = 2
    CODE = 3


class Blocks(NamedTuple):
    roles: NDArray[np.uint8]  # of each character
    breaks: list[int]  # the offsets at which a block starts or ends
    headings: list[tuple[int, int, int]]  # the start and end of each one's text, and its level
    references: dict[str, Any]  # the links that it defines, as the parser keeps them

    def without(self, marks: NDArray[np.bool_]) -> "Blocks":
        """Those of the text less these characters. The headings are left out."""
        breaks = np.append(0, np.cumsum(~marks))[self.breaks].tolist()
        return Blocks(self.roles[~marks], breaks, [], self.references)


def read_blocks(text: str) -> Blocks | None:
    """None if the text is plain."""
    if "|" not in text and not BLOCK_SIGN.search(f"\n{text}"):
        return None
    text = text.translate(LOOKALIKES)
    edges = [0, *(match.end() for match in LINE_END.finditer(text)), len(text)]
    # Whatever no block claims as its text is markup: bullets, rules, borders, underlines.
    blocks = Blocks(np.full(len(text), Role.MARKUP, dtype=np.uint8), [], [], {})
    tokens = _parser().parse(text, {"references": blocks.references})
    for i, token in enumerate(tokens):
        if token.map is None:
            continue
        lines = [(edges[n], edges[n + 1]) for n in range(*token.map)] if _is_leaf(token) else []
        if token.type == "fence":
            # A lone line of tildes is an ornament, and does not turn the rest into code.
            is_code = token.markup[0] == "`" or token.content.count("\n") == len(lines) - 2
            first = lines[0][0 if is_code else 1]
            blocks.roles[first : lines[-1][1]] = Role.CODE if is_code else Role.PROSE
        elif token.type in ASIDE_TYPES:
            blocks.roles[lines[0][0] : lines[-1][1]] = Role.CODE
            if i and tokens[i - 1].type in ASIDE_TYPES:
                continue
        elif token.type == "tr_open":
            start, end = lines[0]
            blocks.roles[QUOTE_MARKS.match(text, start, end).end() : end] = Role.PROSE  # type: ignore[union-attr]
            blocks.roles[[m.start() for m in CELL_BORDER.finditer(text, start, end)]] = Role.MARKUP
        elif lines:
            parts = list(_located(text, lines, tokens[i + 1].content))
            is_heading = token.type == "heading_open" and len(parts) == 1
            for start, end in parts:
                blocks.roles[start:end] = Role.HEADING if is_heading else Role.PROSE
            if is_heading:
                blocks.headings.append((*parts[0], int(token.tag[1])))
            if _is_wrapped_dash(text, tokens, i, edges):
                blocks.roles[lines[0][0] : lines[0][1]] = Role.PROSE
                continue
        elif token.level >= _parser().options.maxNesting - 2:
            # The parser reads nothing that is nested deeper.
            blocks.roles[edges[token.map[0]] : edges[token.map[1]]] = Role.PROSE
        if lines:
            blocks.breaks.append(lines[0][0])
    return blocks


def _is_leaf(token: Any) -> bool:
    return token.type in ("fence", "tr_open", "paragraph_open", "heading_open", *ASIDE_TYPES)


def _located(text: str, lines: list[tuple[int, int]], content: str) -> Iterator[tuple[int, int]]:
    """Where each line of a block's content is, after the marks that open its line."""
    for (start, end), part in zip(lines, content.split("\n"), strict=False):
        if part := part.strip():
            found = text.rfind(part, start, end)
            yield (start, end) if found < 0 else (found, found + len(part))


def _is_wrapped_dash(text: str, tokens: list[Any], i: int, edges: list[int]) -> bool:
    """A list of one item in the middle of a sentence: wrapping has put a dash first in a line."""
    kinds = [token.type for token in tokens[max(0, i - 3) : i + 5]]
    if kinds[:1] != ["paragraph_close"] or not kinds[-1].endswith("_list_close") or i < 5:
        return False
    # Under an item, it is a sublist.
    if tokens[max(0, i - 6)].type == "list_item_open":
        return False
    line = tokens[i].map[0]
    runs_on = not text[edges[line - 1] : edges[line]].rstrip().endswith(SENTENCE_ENDS)
    return kinds[1].endswith("_list_open") and tokens[i - 5].map[1] == line and runs_on


def _aside(state: Any, line: int, end_line: int, silent: bool) -> bool:
    """A rule for the parser. Its own for HTML would hide the prose between tags too."""
    match = ASIDE.match(state.src, state.bMarks[line] + state.tShift[line])
    if not match or (stop := line + 1 + match[0].count("\n")) > end_line:
        return False
    if not silent:
        state.push("aside", "", 0).map, state.line = [line, stop], stop
    return True


@cache
def _parser() -> Any:
    # Not at the top: most texts never need it, and it is slow to import.
    from markdown_it import MarkdownIt

    parser: Any = MarkdownIt("commonmark", {"inline_definitions": True})
    parser.block.ruler.before("table", "aside", _aside, {"alt": ["paragraph"]})
    parser.validateLink = ADDRESS.search
    return parser.enable("table").disable(["code", "html_block", "inline", "text_join"])
