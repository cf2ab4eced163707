"""Each stage of the PDTB parser, with gold input and with errors propagated (Lin et al. 2014)."""

from .bench import cells, print_table

GOLD_UNITS = "sentences edus connectives"
# A stage's layer, its measures, and the gold input that it gets.
STAGES = {
    "EDUs": ("edus", ["edus_f"], "sentences"),
    "Connectives": ("connectives", ["connectives_f"], "sentences"),
    "Explicit: arguments": (
        "relations",
        ["explicit_arguments_f", "explicit_arguments_partial_f"],
        GOLD_UNITS,
    ),
    "Explicit: with the sense": (
        "relations",
        ["explicit_relations_f", "explicit_relations_partial_f"],
        GOLD_UNITS,
    ),
    "Others: arguments": (
        "relations",
        ["non_explicit_arguments_f", "non_explicit_arguments_partial_f"],
        GOLD_UNITS,
    ),
    "Others: with the sense": (
        "relations",
        ["non_explicit_relations_f", "non_explicit_relations_partial_f"],
        GOLD_UNITS,
    ),
    "All relations": ("relations", ["relations_f", "relations_partial_f"], GOLD_UNITS),
    "Attributed content": (
        "attributions",
        ["attributions_f", "attributions_partial_f"],
        "sentences edus rst_tree",
    ),
    "Its source": (
        "attributions",
        ["attribution_source_acc", "attribution_source_partial_acc"],
        "sentences edus rst_tree",
    ),
    "Its cue": (
        "attributions",
        ["attribution_cue_acc", "attribution_cue_partial_acc"],
        "sentences edus rst_tree",
    ),
    "Of relations (derived)": (
        "attributions",
        ["derived_relation_attribution_f"],
        "sentences edus rst_tree",
    ),
    "Of arguments (derived)": (
        "attributions",
        ["derived_argument_attribution_f"],
        "sentences edus rst_tree",
    ),
}
METHODS = ("neural", "rules")


def report(bench):
    golds = bench.gold()
    inputs = {"", *(given for _, _, given in STAGES.values())}
    runs = {
        (method, given): bench.run("discourse_relator", golds, given, method=method)
        for method in METHODS
        for given in inputs
    }
    rows = (
        [
            stage,
            *(
                " / ".join(cells(runs[method, start], layer, names))
                for method in METHODS
                for start in (given, "")
            ),
        ]
        for stage, (layer, names, given) in STAGES.items()
    )
    columns = (f"`{method}`, {start}" for method in METHODS for start in ("gold input", "raw text"))
    print_table(["Stage (exact / partial)", *columns], rows)
