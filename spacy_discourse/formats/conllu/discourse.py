"""GUM's `Discourse` field, an RST dependency on each EDU's first word, and its `PDTB` field."""

import re
import warnings
from collections import defaultdict

from spacy.tokens import Span

from ...annotations.attributions import get_attributions, set_attributions
from ...annotations.extensions import get_edus
from ...annotations.nuclearity import attribution_sides, promotion_set
from ...annotations.relations import get_relations
from ...annotations.tree import get_tree
from ...annotations.types import Attribution
from ..files import DroppedWarning
from ..pdtb import connective_word, relation_of, set_pdtb
from ..rsd import parse_arc
from ..tables import Numbering, at
from ..trees import arcs_of, forest_of, set_arcs

Misc = list[dict[str, str]]

ARC = re.compile(r"(?P<label>[^:;]+):\d+(?:->(?P<head>\d+))?(?::(?P<depth>\d+))?(?P<rest>.*)")
SIGNAL = re.compile(r"(?:sem|lex)-(atsrc|indwd|indph)-(\d(?:[-,]?\d)*)")
OWN_SIGNALS = re.compile(r"([:+](sem-atsrc|lex-indwd)-[-,\d]+_)*")
SEPARATORS = re.compile(r"[:;|\s]")


def read_fields(words: Numbering, misc: Misc) -> None:
    starts = [word for word, fields in enumerate(misc) if "Discourse" in fields]
    if starts:
        arcs = []
        for word in sorted({0, *starts}):
            with at(f"word {word + 1}"):
                if not (match := ARC.fullmatch(misc[word].get("Discourse") or "")):
                    raise ValueError("expected a field such as Discourse=causal-cause:2->1:0.")
                if not OWN_SIGNALS.fullmatch(match["rest"]):
                    warnings.warn("signals and secondary edges are dropped", DroppedWarning, 2)
                arcs.append(parse_arc(match["label"], match["head"] or "0", match["depth"] or ""))
        set_arcs(words.doc, words.partition(starts), arcs)
        _read_attributions(words, misc)
    relations = []
    for word, fields in enumerate(misc):
        for entry in filter(None, (fields.get("PDTB") or "").split(";")):
            with at(f"word {word + 1}"):
                if entry.count(":") != 5:
                    raise ValueError("a PDTB entry has six parts, between colons.")
                kind, label, text, *parts = entry.split(":")
                spans = ([] if part == "_" else words.spans(part) for part in parts)
                relations.append(relation_of(kind, label, text, *spans))
    if relations:
        set_pdtb(words.doc, relations)


def _attributing_words(words: Numbering) -> list[tuple[Span, int]]:
    """Each attribution's content, and the word whose field holds its signals."""
    tree = get_tree(words.doc)
    sides = attribution_sides(tree) if tree else ()
    return [(content, words.range(promotion_set(satellite)[0])[0]) for content, satellite in sides]


def _read_attributions(words: Numbering, misc: Misc) -> None:
    attributions = []
    for content, word in _attributing_words(words):
        signals: dict[bool, list[Span]] = defaultdict(list)
        for kind, numbers in SIGNAL.findall(misc[word]["Discourse"].partition(";")[0]):
            signals[kind == "atsrc"] += words.spans(numbers)
        source = next(iter(signals[True]), None)
        # In "Her report says", both words are marked, and the source holds the first.
        cues = sorted(signals[False], key=lambda cue: bool(source and cue[0] in source))
        attributions.append(Attribution(content, source, next(iter(cues), None)))
    if get_tree(words.doc):
        set_attributions(words.doc, attributions)


def write_fields(words: Numbering, misc: Misc) -> None:
    doc = words.doc
    for number, (edu, arc) in enumerate(arcs_of(forest_of(doc)) if get_edus(doc) else [], start=1):
        label = SEPARATORS.sub("_", arc.relation) + "_m" * arc.is_multinuclear
        link = f"{number}->{arc.head}" if arc.head else number
        misc[words.range(edu)[0]]["Discourse"] = f"{label}:{link}:{arc.depth}"
    attributions = {(a.content.start, a.content.end): a for a in get_attributions(doc) or []}
    for content, word in _attributing_words(words):
        if found := attributions.get((content.start, content.end)):
            parts = {"sem-atsrc": found.source, "lex-indwd": found.cue}
            signals = "+".join(f"{k}-{words.numbers([s])}-_" for k, s in parts.items() if s)
            misc[word]["Discourse"] += f":{signals}" * bool(signals)
    entries = defaultdict(list)
    for relation in get_relations(doc) or []:
        signal = relation.connective.spans if relation.connective else []
        texts = relation.type, relation.sense or relation.type, connective_word(relation) or "_"
        numbers = map(words.numbers, (signal, relation.arg1.spans, relation.arg2.spans))
        entry = ":".join([*(SEPARATORS.sub(" ", text) for text in texts), *numbers])
        entries[words.range((signal or relation.arg2.spans)[0])[0]].append(entry)
    for word, found_entries in entries.items():
        misc[word]["PDTB"] = ";".join(found_entries)
