"""Layers of plain records in `Doc.user_data`.

A record sits under spaCy's own key for a Span extension, `("._.", name, start, end)`, because
spaCy moves those keys when a Doc is sliced or joined, and retokenizing leaves characters
where they are. Offsets inside a record are therefore relative to its start.
"""

import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span

from ..encoder.text import text_of

FORMAT_VERSION = 3
BUILT_ON = {
    "segments": ("topic_gaps",),
    "edus": ("rst_tree", "relations", "attributions"),
    "connectives": ("relations",),
    "mentions": ("centers",),
}
# Checking only the ends keeps nested units, such as tree nodes, linear in the text.
CHECKED_CHARS = 64

T = TypeVar("T")


class Record(NamedTuple):
    start: int
    end: int
    fields: tuple[Any, ...] = ()


@dataclass
class _Scan:
    """A layer as last read. It holds no Span, which would keep its Doc alive."""

    records: list[Record] | None
    markers: dict[Any, object]
    store_size: int
    derived: dict[Callable[..., Any], Any] = field(default_factory=dict)

    def is_current(self, doc: Doc) -> bool:
        if self.records is None:
            return len(doc.user_data) == self.store_size
        key, marker = next(iter(self.markers.items()))
        return doc.user_data.get(key) is marker


_scans: WeakKeyDictionary[Doc, dict[str, _Scan]] = WeakKeyDictionary()


def read(doc: Doc, layer: str) -> list[Record] | None:
    """A layer's records in text order, outer ones first, or None if it is not set."""
    return _current_scan(doc, layer).records


def is_set(doc: Doc, layer: str) -> bool:
    return read(doc, layer) is not None


def derive(doc: Doc, layer: str, build: Callable[[list[Record]], T]) -> T | None:
    """`build(records)`, computed once for as long as the layer stays the same."""
    scan = _current_scan(doc, layer)
    if scan.records is None:
        return None
    if build not in scan.derived:
        scan.derived[build] = build(scan.records)
    return scan.derived[build]


def write(doc: Doc, layer: str, records: Iterable[Record] | None) -> None:
    """Replace a layer, and clear those that were built on it. None unsets it."""
    entries: dict[Any, Any] = {}
    if records is not None:
        text = text_of(doc)
        entries["._.", _marker_name(layer), 0, len(text)] = {"version": FORMAT_VERSION}
        for start, end, fields in records:
            entry = entries.setdefault(("._.", _name(layer), start, end), [])
            entry.append((_checksum(text, start, end), *fields))
    stale = _keys(doc, layer)
    if stale and is_set(doc, layer):
        for dependent in BUILT_ON.get(layer, ()):
            write(doc, dependent, None)
    for key in stale:
        del doc.user_data[key]
    doc.user_data.update(entries)
    _scans.get(doc, {}).pop(layer, None)


def bounds(doc: Doc, span: Span, origin: int = 0) -> tuple[int, int]:
    """The character offsets of a Span of this Doc, counted from `origin`."""
    if not isinstance(span, Span):
        raise TypeError(f"Expected a Span, not {type(span).__name__}.")
    if span.doc is not doc or not len(span):
        raise ValueError(f"The Span {span.text[:40]!r} is empty or belongs to another Doc.")
    return span.start_char - origin, span.end_char - origin


def span_at(doc: Doc, start: int, end: int, origin: int = 0) -> Span:
    """The tokens that hold these characters, whatever the tokenization is now."""
    return cast(Span, doc.char_span(origin + start, origin + end, alignment_mode="expand"))


def _name(layer: str) -> str:
    return f"discourse.{layer}"


def _marker_name(layer: str) -> str:
    return f"discourse.{layer}.set"


def _keys(doc: Doc, layer: str) -> list[Any]:
    names = (_name(layer), _marker_name(layer))
    return [
        key for key in doc.user_data if type(key) is tuple and len(key) == 4 and key[1] in names
    ]


def _checksum(text: str, start: int, end: int) -> int:
    ends = (
        text[start : min(end, start + CHECKED_CHARS)] + text[max(start, end - CHECKED_CHARS) : end]
    )
    return zlib.crc32(ends.encode())


def _current_scan(doc: Doc, layer: str) -> _Scan:
    scans = _scans.setdefault(doc, {})
    if layer not in scans or not scans[layer].is_current(doc):
        scans[layer] = _scan(doc, layer)
    return scans[layer]


def _scan(doc: Doc, layer: str) -> _Scan:
    keys = _keys(doc, layer)
    marker_name = _marker_name(layer)
    markers = {key: doc.user_data[key] for key in keys if key[1] == marker_name}
    for marker in markers.values():
        if marker["version"] > FORMAT_VERSION:
            raise ValueError(
                f"This Doc's {layer} are stored in format {marker['version']}, and this release "
                f"reads up to {FORMAT_VERSION}. Upgrade spacy-discourse."
            )
    if not markers or not _covers(text := text_of(doc), [key[2:] for key in markers]):
        return _Scan(None, {}, len(doc.user_data))
    # A slice keeps the keys of the text around it; the checksum tells those apart.
    records = [
        Record(key[2], key[3], tuple(entry[1:]))
        for key in keys
        if key not in markers and key[2] >= 0 and key[3] <= len(text)
        for entry in doc.user_data[key]
        if entry[0] == _checksum(text, key[2], key[3])
    ]
    records.sort(key=lambda record: (record.start, -record.end))
    return _Scan(records, markers, len(doc.user_data))


def _covers(text: str, ranges: list[tuple[int, int]]) -> bool:
    """False for a Doc that was joined from analysed and unanalysed parts."""
    position = 0
    for start, end in sorted(ranges):
        if text[position : max(start, position)].strip():
            return False
        position = max(position, end)
    return not text[position:].strip()
