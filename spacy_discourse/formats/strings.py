"""A user's text, made fit for a terminal, XML or HTML."""

import re

# A text's own escape sequences must not reach the terminal.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
NOT_HTML = re.compile(f"{NOT_XML.pattern}|[\x7f-\x9f]")


def one_line(text: str) -> str:
    return CONTROL.sub("\ufffd", " ".join(text.split()))


def excerpt(text: str, size: int = 70) -> str:
    line = one_line(text)
    return line if len(line) <= size else f"{line[: size - 1]}…"


def without_controls(text: str, forbidden: re.Pattern[str]) -> str:
    return forbidden.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)
