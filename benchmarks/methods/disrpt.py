"""Accuracy on DISRPT 2025's pairs of GUM's units, with its 17 labels."""

import json
from collections import defaultdict

import numpy as np

from spacy_discourse.formats.tables import parse_runs
from spacy_discourse.models.reading import softmax
from spacy_discourse.models.units import read_units
from spacy_discourse.training.corpora.converting import read_splits

from .bench import mean_cell, percent, print_table


def report(bench):
    """The tree's labeller gets the two units and their direction, with gold EDUs."""
    labels = bench.weights.labels["tree_labels"]
    table = bench.gum.parent / "disrpt-labels/utils/mapping_disrpt25.json"
    mapping = json.loads(table.read_bytes())
    classes = np.array([mapping.get(relation, "") for _, relation in labels])
    names = sorted(set(classes) - {""})
    allowed = {
        d: np.array([(n == "SN") == (d == "1>2") for n, _ in labels]) for d in ("1>2", "1<2")
    }
    rels = bench.gum / f"rst/disrpt/eng.erst.gum_{bench.split}.rels"
    pairs = defaultdict(list)
    for line in rels.read_text(encoding="utf-8").split("\n")[1:-1]:
        name, first, second, *_, direction, _, _, label = line.split("\t")
        pairs[name].append(
            (parse_runs(first), parse_runs(second), direction, mapping[label.strip()])
        )
    model = bench.pipeline("discourse_relator").get_pipe("discourse_relator").model
    documents = []
    for name, gold in zip(
        read_splits(bench.gum / "splits.md")[bench.split], bench.gold(), strict=True
    ):
        [reading] = model.predict([bench.start(gold, "sentences edus", False)])
        units, states = read_units(reading, reading.doc._.edus)
        table, _ = reading.network.run("tree_table", states=states, breaks=units.breaks)
        documents.append([])
        for first, second, direction, wanted in pairs[name]:
            start, split, last = units.holding(
                np.array([first[0][0], second[0][0], second[-1][1] - 1])
            )
            nodes = np.array([[start, max(split, start + 1), max(last, start + 1) + 1]])
            [logits] = reading.network.run("tree_labels", table=table, nodes=nodes)
            shares = softmax(logits)[0] * allowed[direction]
            documents[-1].append(max(names, key=lambda n: shares[classes == n].sum()) == wanted)
    right = [flag for flags in documents for flag in flags]
    row = [len(right), percent(np.mean(right)), mean_cell([np.mean(flags) for flags in documents])]
    print_table(["Pairs", "Accuracy", "Mean over documents"], [row])
