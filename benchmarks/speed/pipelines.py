"""Words a second of the whole pipeline and of each method, and of the baselines."""

import os

import spacy
import torch
from nltk.tokenize import TextTilingTokenizer
from spacy.lang.en.stop_words import STOP_WORDS
from tokenizers import Tokenizer
from transformers import XLMRobertaConfig, XLMRobertaModel

import spacy_discourse

from ..methods.bench import print_table
from .timing import SIZE_NAMES, SIZES, best_seconds, each, words_a_second

LARGE = {"hidden_size": 1024, "num_hidden_layers": 24, "num_attention_heads": 16}
WINDOW = 500


def large_encoder_rate(texts):
    """XLM-R large's shape, in float32 with random weights: a lower bound on isanlp_rst's time."""
    [text] = texts.cut(10_000, 1)
    pieces = len(Tokenizer.from_pretrained("FacebookAI/xlm-roberta-base").encode(text).ids)
    model = XLMRobertaModel(XLMRobertaConfig(intermediate_size=4096, **LARGE)).eval()
    torch.set_num_threads(os.cpu_count())
    with torch.inference_mode():
        seconds = best_seconds(model, torch.randint(5, 1000, (1, WINDOW)))
    return WINDOW * 10_000 / pieces / seconds


def headline(texts, options):
    ours, host = spacy_discourse.load(), spacy.load("en_core_web_sm")
    jobs = {
        "`nlp(text)`": each,
        "`nlp.pipe`": lambda nlp: lambda batch: list(nlp.pipe(batch)),
    }
    for nlp in (ours, host):
        nlp(texts.cut(1000)[0])
    large, rows = large_encoder_rate(texts), []

    def add(name, size, rate, other):
        rows.append([name, f"{size:,}", f"{rate:,.0f}", f"{other:,.0f}"])
        rows[-1] += [f"{rate / other:.2f}", f"{rate / large:.0f}"]

    for size in SIZES:
        for name, job in list(jobs.items())[: 2 if SIZES[size] > 1 else 1]:
            add(name, size, *(words_a_second(job(nlp), texts.cut(size)) for nlp in (ours, host)))
    for size, count in ((20, 2000), (1000, 48)):
        rates = (
            words_a_second(
                lambda batch, nlp=nlp: list(
                    nlp.pipe(batch, n_process=2, batch_size=len(batch) // 8)
                ),
                texts.cut(size, count),
            )
            for nlp in (ours, host)
        )
        add("`n_process=2`", size, *rates)
    if options.trf:
        pair = spacy.load(options.trf), host
        rates = (words_a_second(jobs["`nlp.pipe`"](nlp), texts.cut(1000)) for nlp in pair)
        add("`trf` as int8, `nlp.pipe`", 1000, *rates)
    header = ["Interface", "Words in a text", "Ours", "en_core_web_sm", "Ratio", "To XLM-R's shape"]
    print_table(header, rows)
    print(f"The XLM-R-large shape: {large:.0f} words a second\n")


def methods(texts, options):
    """`rules` is timed on Docs that are parsed already."""
    host = spacy.load("en_core_web_sm", exclude=["ner"])
    parsed = {size: list(host.pipe(texts.cut(size))) for size in SIZES}
    settings = [(name, {}) for name in spacy_discourse.COMPONENTS]
    settings += [("discourse_relator", {"decoder": name}) for name in ("top_down", "cky")]
    settings += [(n, {"method": "rules"}) for n in spacy_discourse.COMPONENTS if n != "texttiler"]
    settings += [("texttiler", {"method": "lexical"})]
    if options.word_pairs:
        pairs = {"method": "word_pairs", "word_pairs": str(options.word_pairs)}
        settings.append(("discourse_relator", pairs))
    rows = []
    for name, config in settings:
        nlp = spacy.blank("en", vocab=host.vocab)
        nlp.add_pipe(name, config=config)
        nlp(host(texts.cut(1000)[0]))
        rows.append([", ".join(f"`{part}`" for part in (name, *list(config.values())[:1]))])
        for size, count in SIZES.items():
            if config.get("method") == "rules":
                seconds = best_seconds(each(lambda doc, nlp=nlp: _again(nlp, doc)), parsed[size])
            else:
                seconds = best_seconds(each(nlp), texts.cut(size))
            rows[-1].append(f"{size * count / seconds:,.0f}")
    tiler = TextTilingTokenizer(stopwords=STOP_WORDS)
    rate = words_a_second(each(tiler.tokenize), [t for t in texts.cut(1000) if t.count("\n\n") > 3])
    print_table(["Alone", *SIZE_NAMES], [*rows, ["NLTK's TextTiling", "", f"{rate:,.0f}", ""]])


def _again(nlp, doc):
    doc.user_data = {}
    return nlp(doc)
