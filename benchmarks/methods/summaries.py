"""Summaries of 50 words, beside the lead and sumy's TextRank and LexRank."""

import re
from collections import Counter
from statistics import mean

from rouge_score.rouge_scorer import RougeScorer
from spacy.lang.en.stop_words import STOP_WORDS
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer

from spacy_discourse import summarize
from spacy_discourse.annotations.mentions import THIRD_PERSON
from spacy_discourse.scoring.coreference import pronoun_judge
from spacy_discourse.scoring.offsets import Offsets
from spacy_discourse.training.corpora.converting import read_splits

from .bench import mean_cell, percent, print_table

BUDGET = 50
ROUGE = RougeScorer(["rouge1", "rouge2"])


class Tokenizer:
    def to_words(self, text):
        return re.findall(r"\w+", text)


def references(bench):
    """For each document, its summaries with their writers."""
    for name in read_splits(bench.gum / "splits.md")[bench.split]:
        text = (bench.gum / f"dep/{name}.conllu").read_text(encoding="utf-8")
        yield re.findall(r"^# meta::summary\d+ = \(([^)]*)\) (.*)", text, re.MULTILINE)


def cut_to_budget(sentences):
    """The baselines use the whole budget: their last sentence is cut."""
    spans, room = [], BUDGET
    for sentence in sentences:
        words = list(re.finditer(r"\S+", sentence.text))[:room]
        if words:
            end = sentence.start_char + words[-1].end()
            spans.append(sentence.doc.char_span(sentence.start_char, end, alignment_mode="expand"))
        room -= len(words)
    spans.sort(key=lambda span: span.start)
    return " ".join(span.text for span in spans), spans, []


def ranked_by(summarizer):
    summarizer.stop_words = STOP_WORDS

    def run(doc):
        spans = list(doc.sents)
        model = ObjectDocumentModel([Paragraph([Sentence(s.text, Tokenizer()) for s in spans])])
        ranked = []
        # sumy hands this function its sentences, the best first.
        summarizer(model, lambda infos: ranked.extend(infos) or infos)
        return cut_to_budget(spans[info.order] for info in ranked)

    return run


def ours(unit):
    def run(doc):
        summary = summarize(doc, BUDGET, unit=unit)
        return summary.text, summary.spans, [e for piece in summary.pieces for e in piece.edits]

    return run


def dangling(doc, gold, spans, edits):
    """Pronouns whose entity, and connectives whose Arg1, is only outside. A wrong edit counts."""
    kept = {char for span in spans for char in range(span.start_char, span.end_char)}
    corefer = pronoun_judge(Offsets(doc), Offsets(gold))
    right = [
        edit.span
        for edit in edits
        if not edit.antecedent or corefer(edit.span[:1], edit.antecedent)
    ]
    mended = {char for span in right for char in range(span.start_char, span.end_char)}
    named, shown, count = set(), set(), 0
    for mention in gold._.entity_mentions:
        place = mention.head.idx
        if mention.kind != "pronoun" or place in mended:
            named.add(mention.entity)
            shown.update([mention.entity] * (place in kept))
        elif place in kept and mention.head.lower_ in THIRD_PERSON:
            count += mention.entity in named and mention.entity not in shown
    for relation in (r for r in gold._.relations if r.type == "Explicit" and r.connective):
        place = relation.connective.start_char
        is_outside = kept.isdisjoint(token.idx for token in relation.arg1)
        count += place in kept and place not in mended and is_outside
    return count


def rouge(text, written, name):
    return mean(ROUGE.score(reference, text)[name].fmeasure for _, reference in written)


def report(bench):
    methods = {
        "`summarize`": ours("sentence"),
        '`summarize`, `unit="edu"`': ours("edu"),
        "Lead": lambda doc: cut_to_budget(doc.sents),
        "TextRank": ranked_by(TextRankSummarizer()),
        "LexRank": ranked_by(LexRankSummarizer()),
    }
    written, rows = list(references(bench)), []
    for name, run in methods.items():
        results = [(doc, gold, *run(doc)) for doc, gold in bench.analysed]
        pairs = [(result[2], own) for result, own in zip(results, written, strict=True)]
        first, second = ([rouge(*pair, name) for pair in pairs] for name in ROUGE.rouge_types)
        count = sum(dangling(doc, gold, *parts) for doc, gold, _, *parts in results)
        rows.append([name, mean_cell(first), percent(mean(second)), count])
    print_table(["Method", "ROUGE-1 F1", "ROUGE-2 F1", "Dangling"], rows)
    writers = Counter(re.sub(r"^human\d+", "people", w) for own in written for w, _ in own)
    print_table(["References by", "Count"], writers.items())
