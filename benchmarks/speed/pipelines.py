"""Words a second of the whole pipeline and of each method, and of the baselines."""

import os
from functools import partial

import spacy
import torch
from nltk.tokenize import TextTilingTokenizer
from spacy.lang.en.stop_words import STOP_WORDS
from tokenizers import Tokenizer
from transformers import XLMRobertaConfig, XLMRobertaModel

import spacy_discourse

from ..methods.bench import print_table
from .timing import REPEATS, SIZE_NAMES, SIZES, best_in_turns, best_seconds, each, words_a_second

LARGE = {"hidden_size": 1024, "num_hidden_layers": 24, "num_attention_heads": 16}
WINDOW = 500


def large_encoder(texts):
    """XLM-R large's shape, in float32 with random weights: a lower bound on isanlp_rst's time.

    A job that reads one window, and the words that such a window holds.
    """
    [text] = texts.cut(10_000, 1)
    pieces = len(Tokenizer.from_pretrained("FacebookAI/xlm-roberta-base").encode(text).ids)
    model = XLMRobertaModel(XLMRobertaConfig(intermediate_size=4096, **LARGE)).eval()
    torch.set_num_threads(os.cpu_count())
    job = partial(torch.inference_mode()(model), torch.randint(5, 1000, (1, WINDOW)))
    return job, WINDOW * 10_000 / pieces


def _call(nlp, batch):
    return each(nlp)(batch)


def _pipe(nlp, batch):
    return list(nlp.pipe(batch))


def _two_processes(nlp, batch):
    return list(nlp.pipe(batch, n_process=2, batch_size=len(batch) // 8))


def headline(texts, options):
    ours, host = spacy_discourse.load(), spacy.load("en_core_web_sm")
    cases = [("`nlp.pipe`", ours, _pipe, size, SIZES[size]) for size in (20, 1000)]
    cases += [("`nlp(text)`", ours, _call, *sizes) for sizes in SIZES.items()]
    cases += [("`n_process=2`", ours, _two_processes, *s) for s in ((20, 1000), (1000, 48))]
    if options.trf:
        cases.append(("`trf` as int8, `nlp.pipe`", spacy.load(options.trf), _pipe, 1000, 12))
    large_job, large_words = large_encoder(texts)
    rows, large_rates = [], []
    for name, nlp, run, size, count in cases:
        jobs = [partial(run, pipeline, texts.cut(size, count)) for pipeline in (nlp, host)]
        nlp(texts.cut(1000)[0])
        *times, large = best_in_turns([*jobs, large_job], REPEATS if count > 1 else 2)
        rate, other = (size * count / time for time in times)
        large_rates.append(large_words / large)
        rows.append((name, size, rate, other))
    # Its best rate in the whole run.
    large = max(large_rates)
    print_table(
        ["Interface", "Words in a text", "Ours", "en_core_web_sm", "Ratio", "To XLM-R's shape"],
        (
            [name, *(f"{n:,.0f}" for n in (size, a, b)), f"{a / b:.2f}", f"{a / large:.0f}"]
            for name, size, a, b in rows
        ),
    )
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
