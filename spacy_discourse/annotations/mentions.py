"""Storage of mentions, each linked to the one before it in its chain, and the views of them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from spacy.tokens import Doc, Span, Token

from . import store
from .store import Record
from .types import Mention

PRONOUN_FAMILIES = (
    ("he", "him", "his", "himself"),
    ("she", "her", "hers", "herself"),
    ("it", "its", "itself"),
    ("they", "them", "their", "theirs", "themselves", "themself"),
)
PRONOUN_FAMILY = {word: i for i, family in enumerate(PRONOUN_FAMILIES) for word in family}
THIRD_PERSON = frozenset(PRONOUN_FAMILY)
PARTICIPANT_FAMILIES = (
    ("i", "me", "my", "mine", "myself"),
    ("we", "us", "our", "ours", "ourselves"),
    ("you", "your", "yours", "yourself", "yourselves"),
)
PRONOUNS = THIRD_PERSON.union(*PARTICIPANT_FAMILIES, {"this", "that", "these", "those"})


class _Index:
    """Entities and antecedents by character offset, which retokenizing does not disturb."""

    def __init__(self, records: list[Record]) -> None:
        self.records = records
        self.by_bounds = {(record.start, record.end): i for i, record in enumerate(records)}
        self.heads = sorted((r.start + r.fields[0], i) for i, r in enumerate(records))
        self.entities: list[int] = []
        self.antecedents: list[Record | None] = []
        nominals: dict[int, Record] = {}
        pronouns: dict[int, Record] = {}
        for i, record in enumerate(records):
            _, kind, link, *_ = record.fields
            # Slicing can cut a link off: the mention then opens an entity.
            target = link and self.by_bounds.get((record.start + link[0], record.start + link[1]))
            entity = i if target is None else self.entities[target]
            self.entities.append(entity)
            antecedent = nominals.get(entity) or pronouns.get(entity)
            is_earlier = antecedent is not None and antecedent.start < record.start
            self.antecedents.append(antecedent if is_earlier else None)
            if kind == "pronoun":
                pronouns[entity] = record
            elif kind in ("nominal", "name"):
                nominals[entity] = record

    def find(self, start: int, end: int) -> int | None:
        """The mention with these bounds, else the longest whose head lies within them."""
        if (start, end) in self.by_bounds:
            return self.by_bounds[start, end]
        held = self.heads[bisect_left(self.heads, (start, 0)) : bisect_left(self.heads, (end, 0))]
        lengths = {i: self.records[i].end - self.records[i].start for _, i in held}
        return max(lengths, key=lengths.__getitem__, default=None)


def get_mentions(doc: Doc) -> list[Mention] | None:
    index = store.derive(doc, "mentions", _Index)
    if index is None:
        return None
    mentions: dict[tuple[int, int], Mention] = {}
    numbers: dict[int, int] = {}
    for (start, end, fields), entity in zip(index.records, index.entities, strict=True):
        # Before format 3, mentions have no score.
        head, kind, _, *score = fields
        span = store.span_at(doc, start, end)
        # Merging tokens can give nested mentions one Span. It goes to the outer one.
        if (span.start, span.end) not in mentions:
            token = store.span_at(doc, head, head + 1, start)[0]
            number = numbers.setdefault(entity, len(numbers))
            mentions[span.start, span.end] = Mention(span, token, number, kind, *score)
    return list(mentions.values())


def set_mentions(doc: Doc, mentions: Iterable[Mention] | None) -> None:
    if mentions is None:
        store.write(doc, "mentions", None)
        return
    records: list[Record] = []
    latest: dict[int, Span] = {}
    for mention in sorted(mentions, key=lambda m: (m.span.start, -m.span.end)):
        start, end = store.bounds(doc, mention.span)
        if records and records[-1][:2] == (start, end):
            raise ValueError(f"{mention.span.text!r} at character {start} is a mention twice.")
        if not start <= mention.head.idx < end:
            raise ValueError(f"The head of {mention.span.text!r} lies outside it.")
        previous = latest.get(mention.entity)
        link = None if previous is None else store.bounds(doc, previous, start)
        fields = mention.head.idx - start, mention.kind, link, float(mention.score)
        records.append(Record(start, end, fields))
        latest[mention.entity] = mention.span
    store.write(doc, "mentions", records)


def group_chains(mentions: Iterable[Mention]) -> list[list[Mention]]:
    """The mentions of each entity that has more than one."""
    entities = defaultdict(list)
    for mention in mentions:
        entities[mention.entity].append(mention)
    return [chain for chain in entities.values() if len(chain) > 1]


def get_chains(doc: Doc) -> list[list[Span]] | None:
    mentions = get_mentions(doc)
    if mentions is None:
        return None
    return [[mention.span for mention in chain] for chain in group_chains(mentions)]


def set_chains(doc: Doc, chains: Iterable[Iterable[Span]] | None) -> None:
    if chains is None:
        set_mentions(doc, None)
        return
    known = {(m.span.start, m.span.end): replace(m, score=1.0) for m in get_mentions(doc) or []}
    parsed = doc.has_annotation("DEP")
    mentions = [
        replace(known.get((span.start, span.end)) or _bare_mention(span, parsed), entity=entity)
        for entity, chain in enumerate(chains)
        for span in chain
    ]
    set_mentions(doc, mentions)


def get_antecedent(anaphor: Span | Token) -> Span | None:
    index = store.derive(anaphor.doc, "mentions", _Index)
    if index is None:
        return None
    span = _as_span(anaphor)
    found = index.find(span.start_char, span.end_char)
    if found is None or (record := index.antecedents[found]) is None:
        return None
    antecedent = store.span_at(span.doc, record.start, record.end)
    # Both can have been merged into one token.
    is_merged = antecedent[0].idx + len(antecedent[0]) > index.records[found].start
    return None if is_merged else antecedent


def set_antecedent(anaphor: Span | Token, antecedent: Span | None) -> None:
    """Move a mention to its antecedent's entity or, for None, to an entity of its own."""
    doc, span = anaphor.doc, _as_span(anaphor)
    if antecedent is not None and store.bounds(doc, antecedent)[0] >= span.start_char:
        raise ValueError(f"The antecedent of {span.text!r} must start before it.")
    mentions = {(m.span.start, m.span.end): m for m in get_mentions(doc) or []}
    unused = len(mentions)

    def at(span: Span, entity: int) -> Mention:
        bare = replace(_bare_mention(span, doc.has_annotation("DEP")), entity=entity)
        return mentions.setdefault((span.start, span.end), bare)

    if isinstance(anaphor, Token):
        span = next((m.span for m in mentions.values() if m.head == anaphor), span)
    entity = unused if antecedent is None else at(antecedent, unused).entity
    mentions[span.start, span.end] = replace(at(span, entity), entity=entity, score=1.0)
    set_mentions(doc, mentions.values())


def _as_span(anaphor: Span | Token) -> Span:
    return anaphor.doc[anaphor.i : anaphor.i + 1] if isinstance(anaphor, Token) else anaphor


def _bare_mention(span: Span, parsed: bool) -> Mention:
    """A mention of which only the bounds are given."""
    kind = "pronoun" if span.text.lower() in PRONOUNS else "nominal"
    return Mention(span, span.root if parsed else span[-1], 0, kind)
