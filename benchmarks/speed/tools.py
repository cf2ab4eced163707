"""What is done with a Doc after parsing, as a share of the parse time."""

import tempfile
import time
import warnings
from functools import partial
from pathlib import Path

import spacy
from spacy.tokens import Doc

import spacy_discourse as discourse
from spacy_discourse.annotations.extensions import EXTENSIONS
from spacy_discourse.formats.catalogue import FORMATS

from ..methods.bench import print_table
from .timing import SIZE_NAMES, SIZES, best_seconds, each

ATTRIBUTES = [name.removeprefix("doc._.") for name in EXTENSIONS if name.startswith("doc")]
JOBS = {
    "Every `Doc._` attribute": lambda doc: [doc._.get(name) for name in ATTRIBUTES],
    "Every token's `antecedent`": lambda doc: [token._.antecedent for token in doc],
    "`to_bytes` and `from_bytes`": lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
    "`summarize`": discourse.summarize,
    "`summarize`, 30% by EDU": partial(discourse.summarize, ratio=0.3, unit="edu"),
    "`chunk`": discourse.chunk,
    "`resolve_text`": discourse.resolve_text,
    "`why`": lambda doc: discourse.why(doc[:5]),
    "`coherence`": discourse.coherence,
    "`render`": discourse.render,
}


def report(texts, options):
    nlp, columns = discourse.load(), []
    nlp("Warm up the sessions, because they open late. She did.")
    for size in SIZES:
        start = time.perf_counter()
        docs = [nlp(text) for text in texts.cut(size, min(SIZES[size], 40))]
        parse = time.perf_counter() - start
        column = {
            name: f"{best_seconds(each(job), docs) / parse:.0%}" for name, job in JOBS.items()
        }
        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            for name in (name for name in FORMATS if name not in ("jsonl", "rs4")):
                paths = [Path(folder, name, f"{n}.out") for n in range(len(docs))]
                write = each(lambda pair, name=name: discourse.write_docs(*pair, format=name))
                read = each(partial(discourse.read_docs, nlp=nlp, format=name))
                times = (
                    best_seconds(write, list(zip(docs, paths, strict=True))),
                    best_seconds(read, paths),
                )
                column[f"`{name}`: write / read"] = " / ".join(f"{t / parse:.0%}" for t in times)
        columns.append(column)
    print_table(
        ["Of the parse time", *SIZE_NAMES], ([n, *(c[n] for c in columns)] for n in columns[0])
    )
    with tempfile.TemporaryDirectory() as folder:
        times = best_seconds(nlp.to_disk, folder), best_seconds(spacy.load, folder)
    print_table(["`nlp.to_disk`", "`spacy.load`"], [[f"{seconds:.2f} s" for seconds in times]])
