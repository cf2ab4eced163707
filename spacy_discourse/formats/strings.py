"""A user's text, made fit for a terminal or for XML."""

import re

# A text's own escape sequences must not reach the terminal.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def one_line(text: str) -> str:
    return CONTROL.sub("\ufffd", " ".join(text.split()))


def excerpt(text: str, size: int = 70) -> str:
    line = one_line(text)
    return line if len(line) <= size else f"{line[: size - 1]}…"


def xml_characters(text: str) -> str:
    return NOT_XML.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)
