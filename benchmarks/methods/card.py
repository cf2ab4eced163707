"""The figures of a model card: the main measures, and those on GUM by genre."""

from collections import defaultdict

from spacy.training import Example

from spacy_discourse.training.corpora.converting import read_splits

from . import anaphora, senses
from .bench import cells, print_table

LAYERS = "edus connectives relations rst_tree mentions"
MEASURES = {
    "EDU F1": "edus_f",
    "Connective F1": "connectives_f",
    "RST Full": "rst_full_f",
    "Relations F1": "relations_f",
    "Pronouns": "pronouns_acc",
    "CoNLL F1": "coref_conll_f",
}


def report(bench):
    examples, names = [Example(*pair) for pair in bench.analysed], list(MEASURES.values())
    rows = list(zip(MEASURES, cells(examples, LAYERS, names, intervals=names), strict=True))

    def add(title, examples, layer, measures):
        rows.append([title, " / ".join(cells(examples, layer, measures, intervals=measures[:1]))])

    given = bench.run("discourse_relator", bench.gold(), "sentences edus")
    add("RST Full, gold EDUs", given, "rst_tree", ["rst_full_f"])
    explicit, implicit = senses.classify(bench)
    pairs = explicit["neural"], [(sense.label, r) for sense, r in implicit["direct"]]
    rows.append(
        ["Senses, explicit / implicit", " / ".join(senses.sense_cells(p)[1] for p in pairs)]
    )
    gap = bench.run("centering_coref", bench.gold("gap"))
    add("GAP F1, all / masculine / feminine", gap, "known_mentions", anaphora.GAP)
    for path in sorted(bench.corpus.glob("winobias/*.spacy")):
        found = bench.run("centering_coref", bench.read(path))
        scores = cells(found, "known_mentions", anaphora.WINOBIAS)
        rows.append([f"WinoBias {path.stem}, he / she", " / ".join(scores)])
    articles = bench.run("texttiler", bench.gold("wikipedia"))
    add("Wikipedia Pk", articles, "segments", ["segments_pk"])
    print_table(["Measure", "Score"], rows)

    genres = defaultdict(list)
    for name, example in zip(
        read_splits(bench.gum / "splits.md")[bench.split], examples, strict=True
    ):
        genres[name.split("_")[1]].append(example)
    print_table(
        ["Genre", *MEASURES], ([g, *cells(own, LAYERS, names)] for g, own in genres.items())
    )
