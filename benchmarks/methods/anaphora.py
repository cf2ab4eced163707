"""Anaphora on GUM, GAP and WinoBias, with and without centering."""

from .bench import cells, print_table

METHODS = {
    "`neural`": {},
    "`neural`, `centering=False`": {"centering": False},
    "`rules`": {"method": "rules"},
    "`rules`, `centering=False`": {"method": "rules", "centering": False},
}
GUM = ["pronouns_acc", "pronouns_false_it", "coref_conll_f", "transitions_acc"]
GAP = ["gendered_f", "gendered_masculine_f", "gendered_feminine_f"]
WINOBIAS = ["gendered_masculine_r", "gendered_feminine_r"]


def report(bench):
    gum, gap = bench.gold(), bench.gold("gap")
    winobias = {p.stem: bench.read(p) for p in sorted(bench.corpus.glob("winobias/*.spacy"))}
    rows, bias_rows = [], []
    for name, config in METHODS.items():

        def score(golds, layers, measures, config=config):
            examples = bench.run("centering_coref", golds, **config)
            return cells(examples, layers, measures, intervals=(GUM[0], GAP[0]))

        rows.append(
            [name, *score(gum, "mentions centers", GUM), *score(gap, "known_mentions", GAP)]
        )
        if "centering" not in config:
            parts = (score(docs, "known_mentions", WINOBIAS) for docs in winobias.values())
            bias_rows.append([name, *map(" / ".join, parts)])
    header = ["Pronouns", "False *it*", "CoNLL", "Transitions", "GAP F1", "Masculine", "Feminine"]
    print_table(["Method", *header], rows)
    print_table(["WinoBias (he / she)", *winobias], bias_rows)
