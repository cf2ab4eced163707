"""RST trees: the three decoders, and Marcu's parser."""

from spacy_discourse.models.tree import DECODERS

from .bench import cells, print_table

MEASURES = ["rst_span_f", "rst_nuclearity_f", "rst_relation_f", "rst_full_f"]


def report(bench):
    golds = bench.gold()
    methods = {f"`neural`, `{decoder}`": {"decoder": decoder} for decoder in DECODERS}
    rows = []
    for name, config in {**methods, "`rules`": {"method": "rules"}}.items():
        raw = bench.run("discourse_relator", golds, **config)
        given = bench.run("discourse_relator", golds, "sentences edus", **config)
        scores = cells(raw, "rst_tree", MEASURES, intervals=MEASURES[-1:])
        rows.append([name, *scores, *cells(given, "rst_tree", MEASURES[-1:])])
    print_table(["Method", "Span", "Nuclearity", "Relation", "Full", "Full, gold EDUs"], rows)
