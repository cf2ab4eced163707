"""Elements whose attributes and text are escaped."""

import html

from ...formats.strings import NOT_HTML, without_controls


def escape(text: str) -> str:
    return html.escape(without_controls(text, NOT_HTML))


def element(name: str, /, *markup: str, **attributes: object) -> str:
    """In an attribute's name, `_` stands for `-`, and `class_` is `class`. None leaves it out."""
    pairs = (
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{''.join(pairs)}>{''.join(markup)}</{name}>"
