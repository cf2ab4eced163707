"""How many of `resolve_text`'s replacements are right, and how many pronouns it replaces."""

from spacy_discourse import resolve_text
from spacy_discourse.applications.naming import Namer
from spacy_discourse.applications.resolving import REPLACEABLE, THRESHOLD
from spacy_discourse.scoring.coreference import pronoun_judge
from spacy_discourse.scoring.offsets import Offsets

from .bench import percent, print_table


def replaceable(gold):
    """The pronouns outside quotations whose entity has an earlier noun."""
    is_quoted, named = Namer(gold).is_quoted, set()
    for mention in gold._.entity_mentions:
        if mention.kind in ("name", "nominal"):
            named.add(mention.entity)
        elif mention.entity in named and mention.span.text.lower() in REPLACEABLE:
            yield from [mention.span.start_char] * (not is_quoted[mention.span.start])


def report(bench):
    rows = []
    for threshold in sorted({0.0, 0.5, 0.6, 0.7, THRESHOLD, 0.8, 0.9}):
        right, covered = [], []
        for doc, gold in bench.analysed:
            corefer = pronoun_judge(Offsets(doc), Offsets(gold))
            wordings = {
                span.start_char: {other.text.lower() for other in chain}
                for chain in gold._.mention_chains
                for span in chain
            }
            edits = {e.start_char: e for e in resolve_text(doc, threshold=threshold).edits}
            for start, edit in edits.items():
                pronoun = doc.char_span(start, edit.end_char)[:1]
                alike = edit.antecedent.text.lower() in wordings.get(start, ())
                right.append(alike or corefer(pronoun, edit.antecedent))
            covered += [start in edits for start in replaceable(gold)]
        shares = (percent(sum(flags) / max(1, len(flags))) for flags in (right, covered))
        rows.append([threshold, len(right), *shares])
    print_table(["Threshold", "Replacements", "Right", "Of those that could be replaced"], rows)
