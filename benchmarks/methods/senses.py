"""Senses and primitives of gold relations, and how well the scores are calibrated."""

from collections import Counter
from statistics import mean

from spacy.training import Example

from spacy_discourse import compatible_senses, hierarchical_scores, primitives_of
from spacy_discourse.algorithms.primitives import VALUES, sense_levels
from spacy_discourse.models.connectives import predict_senses
from spacy_discourse.models.relations import anchor_inputs
from spacy_discourse.models.senses import SENSE_METHODS, predict_relation_senses
from spacy_discourse.models.units import read_units
from spacy_discourse.rules.connectives import look_up
from spacy_discourse.scoring.calibration import calibration_error
from spacy_discourse.training.calibration import collect_outcomes
from spacy_discourse.training.gold import Gold
from spacy_discourse.training.heads.relations import anchor_relations

from .bench import percent, print_table


def report(bench):
    explicit, implicit = classify(bench)
    rows = [[f"Explicit, `{name}`", *sense_cells(pairs)] for name, pairs in explicit.items()]
    labelled = {m: [(s.label, r) for s, r in pairs] for m, pairs in implicit.items()}
    rows += [[f"Implicit, `{name}`", *sense_cells(pairs)] for name, pairs in labelled.items()]
    sets = [(compatible_senses(s.primitives), r) for s, r in implicit["recomposed"]]
    rows.append(["Implicit, every compatible sense", "", "", "", *_hierarchical(sets)])
    print_table(["Method", "Level 1", "Level 2", "Level 3", "Hierarchical P", "R"], rows)

    def accuracies(name):
        wanted = [getattr(relation.primitives, name) for _, relation in implicit["direct"]]
        yield Counter(wanted).most_common(1)[0][1] / len(wanted)
        for pairs in implicit.values():
            found = (getattr(s.primitives or primitives_of(s.label), name) for s, _ in pairs)
            yield mean(a == b for a, b in zip(found, wanted, strict=True))

    rows = ([f"`{name}`", *map(percent, accuracies(name))] for name in VALUES)
    print_table(["Primitive", "Majority", *(f"`{method}`" for method in implicit)], rows)
    inserted = mean(s.insertion == r.implicit_connective for s, r in implicit["direct"])
    print_table(["Inserted connectives that are GUM's"], [[percent(inserted)]])
    _report_calibration(bench)


def classify(bench):
    """For each method, (prediction, gold relation) with the gold connectives and arguments."""
    explicit, implicit = {"neural": [], "rules": []}, {method: [] for method in SENSE_METHODS}
    model = bench.pipeline("discourse_relator").get_pipe("discourse_relator").model
    lexicon = bench.pipeline("edu_segmenter", method="rules").get_pipe("edu_segmenter").lexicon
    for reference in bench.gold():
        [reading] = model.predict([bench.start(reference, "sentences edus", False)])
        parsed = bench.start(reference, "sentences", True)
        gold = Gold(Example(reading.doc, reference), reading.words)
        units, states = read_units(reading, reading.doc._.edus)
        relations = [r for r in reference._.relations if r.sense and r.type == "Explicit"]
        relations = [relation for relation in relations if relation.connective]
        anchors, _ = anchor_relations(relations, units, gold)
        senses = predict_senses(reading, [anchor.words for anchor in anchors])
        for sense, relation in zip(senses, relations, strict=True):
            span = relation.connective.spans[0]
            explicit["neural"].append((sense.label, relation))
            explicit["rules"].append(
                (look_up(parsed[span.start : span.end], lexicon).sense, relation)
            )
        relations = [r for r in reference._.relations if r.sense and r.type == "Implicit"]
        anchors, arguments = anchor_relations(relations, units, gold)
        for method in SENSE_METHODS if relations else ():
            inputs = anchor_inputs(anchors, units, (0, 0))
            rows = {"ends": inputs["ends"], "types": inputs["types"], "arguments": arguments}
            senses = predict_relation_senses(reading, states, rows, method)
            implicit[method] += zip(senses, relations, strict=True)
    return explicit, implicit


def sense_cells(pairs):
    def accuracy(level):
        return mean(
            sense_levels(s or "")[:level] == sense_levels(r.sense)[:level] for s, r in pairs
        )

    sets = [([sense] if sense else [], relation) for sense, relation in pairs]
    return [*(percent(accuracy(level)) for level in (1, 2, 3)), *_hierarchical(sets)]


def _hierarchical(pairs):
    scores = [hierarchical_scores(senses, [relation.sense]) for senses, relation in pairs]
    return [percent(mean(column)) for column in zip(*scores, strict=True)]


def _report_calibration(bench):
    nlp = bench.pipeline("discourse_relator", "centering_coref")
    path = bench.corpus / f"{bench.split}.spacy"
    after = collect_outcomes(nlp, path)
    lines = {name: [] for name in bench.weights.labels if name.startswith("calibration.")}
    uncalibrated = bench.weights.with_labels(lines)
    for _, pipe in nlp.pipeline:
        pipe.model.attrs["weights"] = uncalibrated
    before = collect_outcomes(nlp, path)
    rows = (
        [kind, len(after[kind]), *(percent(calibration_error(o[kind])) for o in (before, after))]
        for kind in sorted(after)
    )
    print_table(["Score", "Decisions", "Error before calibration", "After"], rows)
