"""Derive the lexicon of the `rules` methods from gold annotations and a host's parse."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from tqdm import tqdm

from ..annotations.attributions import get_attributions
from ..annotations.extensions import get_edus
from ..annotations.mentions import PRONOUN_FAMILIES, PRONOUN_FAMILY, get_chains
from ..annotations.partial import get_known_mentions
from ..annotations.relations import get_connectives
from ..annotations.sentences import sentence_ids
from ..annotations.tree import binary_nodes, get_tree
from ..encoder.words import Words
from ..models.connectives import find_correlatives
from ..models.units import Units
from ..rules.connectives import ANY_ROLE, MIN_SHARE, matches, phrase_key, role_of
from ..rules.lexicon import FORMAT_VERSION
from ..rules.marcu import read_cues

# How often something must occur to be listed.
MIN_CONNECTIVES, MIN_CUES, MIN_VERBS = 2, 6, 2
# The share of its cue that a relation needs, and that of its entities that a word's pronoun needs.
MIN_RELATION_SHARE, MIN_PRONOUN_SHARE = 0.1, 0.85


def derive_lexicon(host: Language, treebank: Path, coreference: list[Path]) -> dict[str, Any]:
    """`coreference` only adds to the list of which nouns and names are he, she and it."""
    golds = _read(host, treebank)
    docs = [_reparse(host, gold) for gold in tqdm(golds, desc="Parsing", unit="document")]
    backward, forward = _cues(docs)
    cues = (a.cue for doc in docs for a in get_attributions(doc) or [] if a.cue)
    verbs = Counter(cue[0].lemma_.lower() for cue in cues if cue[0].pos_ == "VERB")
    return {
        "format": FORMAT_VERSION,
        "lang": host.lang,
        "connectives": _connectives(docs),
        "correlatives": find_correlatives([c for doc in docs for c in get_connectives(doc) or []]),
        "backward_cues": backward,
        "forward_cues": forward,
        "reporting_verbs": sorted(verb for verb, count in verbs.items() if count >= MIN_VERBS),
        "pronouns": _pronouns([*docs, *(doc for path in coreference for doc in _read(host, path))]),
    }


def write_lexicon(lexicon: dict[str, Any], path: Path) -> None:
    """JSON with an entry to a line, for people to edit."""

    def dump(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    def block(value: Any) -> str:
        if isinstance(value, dict):
            return (
                "{\n" + ",\n".join(f"  {dump(k)}: {dump(value[k])}" for k in sorted(value)) + "\n }"
            )
        return dump(value)

    path.parent.mkdir(parents=True, exist_ok=True)
    fields = ",\n".join(f" {dump(name)}: {block(value)}" for name, value in lexicon.items())
    path.write_text(f"{{\n{fields}\n}}\n", encoding="utf-8")


def _read(host: Language, path: Path) -> list[Doc]:
    return list(DocBin().from_disk(path).get_docs(host.vocab))


def _reparse(host: Language, gold: Doc) -> Doc:
    """The gold tokens, sentences and annotations, with the parse that the rules will meet."""
    columns: dict[str, Any] = {
        "words": [token.text for token in gold],
        "spaces": [bool(token.whitespace_) for token in gold],
        "sent_starts": [bool(token.is_sent_start) for token in gold],
    }
    return host(Doc(host.vocab, user_data=gold.user_data, **columns))


def _connectives(docs: list[Doc]) -> dict[str, Any]:
    def parts(doc: Doc) -> dict[tuple[int, int], str | None]:
        return {(s.start, s.end): c.sense for c in get_connectives(doc) or [] for s in c.spans}

    counts = Counter(phrase_key(doc[start:end]) for doc in docs for start, end in parts(doc))
    phrases = {phrase for phrase, count in counts.items() if count >= MIN_CONNECTIVES}
    seen: dict[str, dict[str, list[str | None]]] = defaultdict(lambda: defaultdict(list))
    for doc in docs:
        words, senses = Words.of(doc), parts(doc)
        for start, end in matches([text.lower() for text in words.texts], phrases):
            span = words.span(doc, start, end)
            for role in (role_of(span), ANY_ROLE):
                seen[phrase_key(span)][role].append(senses.get((span.start, span.end)))

    def use(senses: list[str | None]) -> list[Any]:
        found = Counter(filter(None, senses))
        return [
            round(found.total() / len(senses), 2),
            max(sorted(found), key=found.__getitem__, default=None),
        ]

    table = {
        phrase: {role: use(s) for role, s in sorted(roles.items()) if len(s) >= MIN_CONNECTIVES}
        for phrase, roles in seen.items()
    }
    return {p: uses for p, uses in table.items() if any(u[0] >= MIN_SHARE for u in uses.values())}


def _cues(docs: list[Doc]) -> list[dict[str, Any]]:
    """The labels of the nodes that each cue opens a side of."""
    backward: dict[str, Counter[Any]] = defaultdict(Counter)
    forward: dict[str, Counter[Any]] = defaultdict(Counter)
    for doc in docs:
        words, edus = Words.of(doc), get_edus(doc) or []
        units = Units.of_edus(words, edus, sentence_ids(doc, words.tokens))
        behind, ahead = read_cues(words, units, edus, get_connectives(doc) or [])
        numbers = {edu.start: i for i, edu in enumerate(edus)}
        labels = {
            (numbers[left.start], numbers[right.start]): (node.nuclearity, node.relation)
            for left, right, node in binary_nodes(get_tree(doc))
        }
        for (_, split), label in labels.items():
            for key in behind[split].keys:
                backward[key][label] += 1
        for start, cue in enumerate(ahead):
            for key in cue.keys:
                forward[key][labels.get((start, cue.reach))] += 1

    def permitted(counts: Counter[Any]) -> list[list[Any]]:
        shares = ((label, count / counts.total()) for label, count in counts.most_common())
        return [[*label, round(s, 2)] for label, s in shares if label and s >= MIN_RELATION_SHARE]

    return [
        {key: rows for key, c in table.items() if c.total() >= MIN_CUES and (rows := permitted(c))}
        for table in (backward, forward)
    ]


def _pronouns(docs: Iterable[Doc]) -> dict[str, str]:
    """From each entity that has one kind of pronoun: its first names, titles and short nouns."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    first_names: set[str] = set()
    for doc in docs:
        known = defaultdict(list)
        for mention in get_known_mentions(doc) or []:
            known[mention.entity].append(mention.span)
        for chain in get_chains(doc) or known.values():
            families = {PRONOUN_FAMILY.get(span.text.lower()) for span in chain} - {None}
            if len(families) == 1:
                names = {s[0].lower_ for s in chain if len(s) > 1 and all(t.is_title for t in s)}
                nouns = {
                    s[-1].lower_ for s in chain if len(s) == 2 and s[0].is_stop and s[1].is_lower
                }
                first_names |= names
                for word in names | nouns:
                    votes[word][PRONOUN_FAMILIES[min(f or 0 for f in families)][0]] += 1
    pronouns = {}
    for word, counts in votes.items():
        people = counts["he"] + counts["she"]
        [(pronoun, count)] = counts.most_common(1)
        is_attested = counts.total() > 1 or (word in first_names and people)
        if word in STOP_WORDS or not is_attested or pronoun == "they":
            continue
        if count >= MIN_PRONOUN_SHARE * counts.total():
            pronouns[word] = pronoun
        elif people >= MIN_PRONOUN_SHARE * (people + counts["it"]):
            pronouns[word] = "he she"
    return pronouns
