"""Elements whose attributes and text are escaped."""

import html
import re

# What neither HTML nor XML can hold.
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
EXCERPT_CHARS = 48


def escape(text: str) -> str:
    return html.escape(FORBIDDEN.sub(lambda m: " " if m[0].isspace() else "\ufffd", text))


def element(name: str, /, *markup: str, **attributes: object) -> str:
    """In an attribute's name, `_` stands for `-`, and `class_` is `class`. None leaves it out."""
    pairs = (
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{''.join(pairs)}>{''.join(markup)}</{name}>"


def excerpt(text: str, size: int = EXCERPT_CHARS) -> str:
    line = " ".join(text[: 4 * size].split())
    return line if len(line) <= size else f"{line[: size - 1]}…"
