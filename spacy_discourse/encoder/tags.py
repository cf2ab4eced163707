"""HTML in a paragraph: its tags, comments and entities."""

import html
import re
from collections.abc import Iterator

COMMENT = r"<!--(?:(?!<!--).)*?-->"
# Words in angle brackets are no tag, unless one is an attribute with a value.
TAG = r"</?[A-Za-z][\w-]*+(?:\s[^<>=]*+=[^<>]*+| ?/)?>"
MARKUP = re.compile(rf"{COMMENT}|{TAG}|&#?\w{{1,9}};", re.DOTALL)
CLOSING_TAG = re.compile(r"</([\w-]+)>")
NAME = re.compile(r"[\w-]+")
BREAKS = ("br", "hr")
# Any other tag parts the words on its two sides.
STYLES = frozenset(["a", "b", "code", "em", "font", "i", "mark", "small", "span", "strong", "u"])
# Without these, a text would say what it has taken back, or 103 for a thousand.
MEANINGFUL = frozenset(["del", "s", "strike", "sub", "sup"])


def closed_tags(text: str) -> set[str]:
    return {name.lower() for name in CLOSING_TAG.findall(text)}


def render_html(
    text: str, start: int, end: int, closed: set[str]
) -> Iterator[tuple[int, int, str]]:
    """The start and end of each piece of HTML, and the character, if any, that it reads as.

    A bare tag that is never closed is a word, as in "List<String>" or "Dear <name>".
    """
    for match in MARKUP.finditer(text, start, end):
        found = match[0]
        if found.startswith("<!"):
            yield *match.span(), ""
        elif found.startswith("&"):
            if len(character := html.unescape(found)) == 1:
                yield *match.span(), character
        elif (name := NAME.findall(found)[0].lower()) not in MEANINGFUL and (
            name in closed or name in BREAKS or '="' in found
        ):
            yield *match.span(), "" if name in STYLES else " "
