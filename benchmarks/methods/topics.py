"""Topic segmentation, beside NLTK's TextTiling and making no cut."""

from itertools import accumulate, pairwise

from nltk.tokenize import TextTilingTokenizer
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.training import Example

from ..speed.timing import best_in_turns
from .bench import cells, print_table

CORPORA = {"Wikipedia": "wikipedia", "Textbook": "textbooks", "GUM": ""}
METHODS = {
    "`neural`": {},
    "`lexical`": {"method": "lexical"},
    '`lexical`, `depth="neighbours"`': {"method": "lexical", "depth": "neighbours"},
}
TYPES = ["section_types_precision", "section_types_coverage"]


def report(bench):
    golds = {n: [d for d in bench.gold(folder) if d._.segments] for n, folder in CORPORA.items()}
    runs = {
        method: {name: bench.run("texttiler", docs, **config) for name, docs in golds.items()}
        for method, config in METHODS.items()
    }
    runs["NLTK"] = {n: [_by_nltk(bench, d) for d in docs] for n, docs in golds.items()}
    runs["No cut"] = {n: [_cut(bench, d, []) for d in docs] for n, docs in golds.items()}
    measures = ["segments_pk", "segments_windowdiff"]

    def row(method):
        scores = (
            cells(e, "segments", measures, intervals=measures[:1]) for e in runs[method].values()
        )
        return [method, *(cell for pair in scores for cell in pair)]

    header = ["Method", *(f"{name} {measure}" for name in CORPORA for measure in ("Pk", "WD"))]
    print_table(header, map(row, runs))
    types = cells(runs["`neural`"]["Wikipedia"], "segments", TYPES, intervals=TYPES)
    print_table(["Section types: precision", "Coverage"], [types])
    _report_speed(bench, golds["Wikipedia"])


def _nltk_tiles(text):
    try:
        return TextTilingTokenizer(stopwords=STOP_WORDS).tokenize(text)
    except (ValueError, IndexError):
        # It fails on short texts.
        return [text]


def _as_paragraphs(gold):
    """NLTK cuts only between paragraphs, so each sentence is offered as one."""
    return "\n\n".join(" ".join(sentence.text.split()) for sentence in gold.sents)


def _by_nltk(bench, gold):
    tiles = _nltk_tiles(_as_paragraphs(gold))
    counts = accumulate(len(tile.strip().split("\n\n")) for tile in tiles[:-1])
    sentences = list(gold.sents)
    return _cut(bench, gold, [sentences[n].start for n in counts if n < len(sentences)])


def _cut(bench, gold, starts):
    doc = bench.start(gold, "sentences", False)
    doc._.segments = [doc[a:b] for a, b in pairwise([0, *starts, len(doc)])]
    return Example(doc, gold)


def _report_speed(bench, golds):
    texts = list(map(_as_paragraphs, golds))
    nlp = bench.pipeline("texttiler", method="lexical")
    docs = [nlp.make_doc(text) for text in texts]
    nlp.get_pipe("texttiler").overwrite = True
    jobs = {
        "NLTK": lambda: list(map(_nltk_tiles, texts)),
        "`lexical`, from text": lambda: list(map(nlp, texts)),
        "`lexical`, from tokens": lambda: list(map(nlp, docs)),
    }
    words = sum(len(text.split()) for text in texts)
    times = best_in_turns(jobs.values(), 2)
    speeds = {name: words / time for name, time in zip(jobs, times, strict=True)}
    rows = (
        [name, f"{speed:,.0f}", f"{speed / speeds['NLTK']:.1f}"] for name, speed in speeds.items()
    )
    print_table(["Method", "Words a second", "Against NLTK"], rows)
