"""Texts whose headings mark their topics: Wikipedia articles and textbook modules."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

ARTICLE = re.compile(r'<doc id="(\d+)"[^>]*>\n[^\n]*\n(.*?)</doc>', re.DOTALL)
MAX_HEADING_WORDS = 6
# What a textbook puts after a module's own text.
END_MATTER = re.compile(r"(Section |Chapter )?Summary|.*Questions?|References|Glossary")
KRAMDOWN_ATTRIBUTES = re.compile(r"\{:[^}]*\}")
ELEMENT = re.compile(r"<(/?)(?:div|table)\b")


@dataclass
class Section:
    """A top-level section, subsections included. The lead has no heading."""

    heading: str
    paragraphs: list[str] = field(default_factory=list)


def read_wikiextractor(path: Path, top_headings: re.Pattern[str]) -> Iterator[tuple[str, list]]:
    """Each article's page id and sections.

    The format has no heading levels. Two headings in a row open a section and its first
    subsection; it lasts until the next such pair, or a heading that `top_headings` matches.
    """
    for page, body in ARTICLE.findall(path.read_text(encoding="utf-8")):
        lines = [html.unescape(line).strip() for line in body.splitlines() if line.strip()]
        sections, is_nested = [Section("")], False
        for line, following in pairwise([*lines, ""]):
            heading, parent = line[:-1], sections[-1]
            if not _is_heading(line):
                parent.paragraphs.append(line)
            elif is_nested and not parent.paragraphs and top_headings.fullmatch(parent.heading):
                continue
            elif not is_nested or _is_heading(following) or top_headings.fullmatch(heading):
                sections.append(Section(heading))
                is_nested = _is_heading(following)
        yield page, [section for section in sections if section.paragraphs]


def read_wiki_sections(path: Path) -> list[Section]:
    """An article in the format of Wiki-50, without its lead. A "paragraph" is a sentence."""
    sections = [Section("")]
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("========,2,"):
            sections.append(Section(line.split(",", 2)[2].removesuffix(".")))
        elif not line.startswith("========"):
            sentence = re.sub(r"\*\*\*\w+\*\*\*\.?", "", line).strip()
            sections[-1].paragraphs += [sentence] if sentence else []
    return [section for section in sections[1:] if section.paragraphs]


def read_textbook_module(path: Path) -> list[Section]:
    """An OpenStax module's running prose: no boxes, figures, lists or exercises."""
    text = path.read_text(encoding="utf-8").split("---\n", 2)[-1]
    sections, depth = [Section("")], 0
    for opener, token in pairwise(MarkdownIt().parse(KRAMDOWN_ATTRIBUTES.sub("", text))):
        if token.type in ("html_block", "inline"):
            depth += sum(-1 if closes else 1 for closes in ELEMENT.findall(token.content))
        if token.type != "inline" or opener.level or depth > 0:
            continue
        parts = (c.content or " " for c in token.children or [] if c.type in ("text", "softbreak"))
        words = " ".join("".join(parts).split())
        if opener.tag == "h3" and END_MATTER.fullmatch(words):
            break
        if opener.tag == "h3":
            sections.append(Section(words))
        elif opener.tag == "p" and len(words.split()) > MAX_HEADING_WORDS:
            sections[-1].paragraphs.append(words)
    return [section for section in sections if section.paragraphs]


def _is_heading(line: str) -> bool:
    return line.endswith(".") and len(line.split()) <= MAX_HEADING_WORDS
