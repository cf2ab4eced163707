"""The marks of Markdown inside a paragraph: of emphasis, code spans, links, notes and HTML."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import compress, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from .markdown import Blocks, Role
from .tags import closed_tags, render_html
from .text import text_of

# A paragraph that has none of these is not parsed.
INLINE_SIGN = re.compile(r"[*_`[]|<[!/A-Za-z]|&#?\w+;")
# A task's box, a note's label, and the reference to a note.
LABEL = re.compile(r"\A\s*+(\[[ xX]\]) |^\[\^\w+\]:|\[\^\w+\]", re.MULTILINE)
BLANK_LINE = re.compile(r"(?:\r\n?+|\n)[ \t]*[\r\n]")
NON_SPACE = re.compile(r"\S+")
# As in "5*3*2", where the stars are more likely meant.
INSIDE_WORD = re.compile(r"(?<=\w)\*+[^\W_]")
# The parser would rewrite these, and offsets must stay true.
LOOKALIKES = str.maketrans("\r\ufeff\0", "  \ufffd")


def render(doc: Doc, blocks: Blocks | None) -> NDArray[np.object_] | None:
    """What a reader would see for each character: "" for a mark. None if it is the text itself."""
    text = text_of(doc)
    if not INLINE_SIGN.search(text):
        return None
    written = np.array(list(text), dtype=object)
    edges = [0, *(match.end() for match in BLANK_LINE.finditer(text)), len(text)]
    closed, references = closed_tags(text), blocks.references if blocks else {}
    if blocks:
        edges = sorted({*edges, *blocks.breaks})
        text = "".join(np.where(blocks.roles >= Role.MARKUP, " ", written))
    seen = written.copy()
    for start, end in pairwise(edges):
        if INLINE_SIGN.search(text, start, end):
            paragraph = text[start:end].translate(LOOKALIKES)
            for first, stop, character in _marks(paragraph, references, closed):
                if first < stop and not INSIDE_WORD.match(paragraph, first):
                    seen[start + first : start + stop] = ""
                    seen[start + first] = character
    # Marks stay with a word, so a paragraph must keep one of prose, and a sentence one of any kind.
    for start, end in pairwise(edges):
        if all(map(str.isspace, compress(text[start:end], map(str.strip, seen[start:end])))):
            seen[start:end] = written[start:end]
    offsets, opens = doc.to_array(["IDX", "SENT_START"]).T
    for start, end in pairwise([*offsets[opens == 1].tolist(), len(text)]):
        if not any(map(str.strip, seen[start:end])):
            seen[start:end] = written[start:end]
    return seen if (seen != written).any() else None


def rendered_words(
    text: str, seen: NDArray[Any], tokens: NDArray[np.int64], edges: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64], dict[int, str]]:
    """Each word's token and edges in the rendered text, and what the changed tokens read as."""
    rendered, moved = "".join(seen), np.append(0, np.cumsum(seen != ""))[edges]
    rows, unmarked = [], {}
    for token, start, end, first, stop in np.column_stack((tokens, edges, moved)).tolist():
        if rendered[first:stop] == text[start:end]:
            rows.append((token, first, stop))
        else:
            unmarked[token] = rendered[first:stop]
            rows += [(token, *word.span()) for word in NON_SPACE.finditer(rendered, first, stop)]
    table = np.array(rows, dtype=np.int64).reshape(-1, 3)
    return table[:, 0], table[:, 1:], unmarked


def _marks(
    paragraph: str, references: dict[str, Any], closed: set[str]
) -> Iterator[tuple[int, int, str]]:
    """Ranges of characters, each with the one, if any, that it reads as."""
    start = 0
    for token in _parser().parseInline(paragraph, {"references": references})[0].children:
        length = 1 if token.type == "link_open" else len(token.markup or token.content)
        end = token.meta.get("end", start + length)
        if token.type == "image":
            yield start, start + len("!["), ""
            yield start + len("![") + len(token.content), end, ""
        elif token.type == "code_inline":
            # Not the apostrophes of "don`t ... don`t", nor the quotes of "`one' and `two'".
            if not (
                paragraph[start - 1 : start].isalnum() or paragraph[end - length - 1].isspace()
            ):
                yield start, start + length, ""
                yield end - length, end, ""
        elif token.type == "text":
            for label in LABEL.finditer(paragraph, start, end):
                yield *label.span(label.lastindex or 0), ""
            yield from render_html(paragraph, start, end, closed)
        elif token.nesting:
            yield start, end, ""
        start = end


def _with_end(rule: Callable[[Any, bool], bool]) -> Callable[[Any, bool], bool]:
    """The parser keeps no offsets, and these rules' tokens do not tell how long they were."""

    def run(state: Any, silent: bool) -> bool:
        count = len(state.tokens)
        found = rule(state, silent)
        if len(state.tokens) > count:
            state.tokens[-1].meta["end"] = state.pos
        return found

    return run


@cache
def _parser() -> Any:
    # Not at the top: most texts never need it, and it is slow to import.
    from markdown_it import MarkdownIt, rules_inline

    # Not strikethrough: without its marks, a text would say what it has taken back.
    parser = MarkdownIt("zero").enable("emphasis").disable("text_join")
    rules = {name: getattr(rules_inline, name) for name in ("escape", "link", "image")}
    for name, rule in {**rules, "backticks": rules_inline.backtick}.items():
        parser.enable(name).inline.ruler.at(name, _with_end(rule))
    return parser
