"""What the layout of a text costs."""

from spacy.training import Example

from .bench import cells, print_table

LAYOUTS = {
    "Blank lines between paragraphs": lambda text: text,
    "One newline": lambda text: text.replace("\n\n", "\n"),
    "No paragraph marks": lambda text: text.replace("\n\n", " "),
    "Lower case": lambda text: "".join(c.lower() if len(c.lower()) == 1 else c for c in text),
}


def report(bench):
    nlp, golds, rows = bench.pipeline("edu_segmenter"), bench.gold(), []
    for name, lay_out in LAYOUTS.items():
        docs = nlp.pipe(lay_out(gold.text) for gold in golds)
        examples = [Example(doc, gold) for doc, gold in zip(docs, golds, strict=True)]
        rows.append([name, *cells(examples, "edus", ["edus_f"])])
    print_table(["Layout", "EDU F1"], rows)
