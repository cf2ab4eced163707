"""Gold links that chunks sever, beside LangChain's and Chonkie's at the same mean size."""

from bisect import bisect_right
from functools import cache
from itertools import accumulate, product

from chonkie import SemanticChunker, SentenceTransformerEmbeddings
from langchain_text_splitters import RecursiveCharacterTextSplitter

from spacy_discourse import chunk
from spacy_discourse.annotations.mentions import THIRD_PERSON
from spacy_discourse.applications.chunks.chunking import SIZE_COST, count_words

from .bench import percent, print_table

CAPS = (128, 256)
EMBEDDINGS = "sentence-transformers/all-MiniLM-L6-v2"


def gold_links(gold):
    """The outer characters of each relation, and of each pronoun with the mention before it."""
    for relation in (relation for relation in gold._.relations if relation.type != "NoRel"):
        sides = relation.arg1, relation.arg2
        yield "relations", min(a.start_char for a in sides), max(a.end_char for a in sides) - 1
    latest = {}
    for mention in gold._.entity_mentions:
        if mention.entity in latest and mention.span.text.lower() in THIRD_PERSON:
            yield "pronouns", latest[mention.entity], mention.span.start_char
        latest[mention.entity] = mention.span.start_char


def recursive(text, size):
    settings = {"chunk_overlap": 0, "length_function": count_words, "strip_whitespace": False}
    parts = RecursiveCharacterTextSplitter(chunk_size=size, **settings).split_text(text)
    return [0, *accumulate(map(len, parts[:-1]))]


def semantic():
    embeddings = SentenceTransformerEmbeddings(EMBEDDINGS)
    embed = embeddings.embed_batch
    batches = cache(lambda texts: embed(list(texts)))
    embeddings.embed_batch = lambda texts: batches(tuple(texts))

    def run(text, size):
        # Its cap is in word pieces. The lower its threshold, the larger its chunks.
        chunker = SemanticChunker(embeddings, threshold=min(0.99, 8 / size), chunk_size=2 * size)
        return [found.start_index for found in chunker.chunk(text)]

    return run


def nearest_in_count(split, texts, wanted, cap):
    """Search its size for the number of chunks that is nearest to ours."""
    low, high, tried = cap // 4, 4 * cap, []
    while low < high:
        middle = (low + high) // 2
        tried.append([split(text, middle) for text in texts])
        low, high = (middle + 1, high) if sum(map(len, tried[-1])) > wanted else (low, middle)
    return min(tried, key=lambda starts: abs(sum(map(len, starts)) - wanted))


def report(bench):
    texts = [doc.text for doc, _ in bench.analysed]
    links = [list(gold_links(gold)) for _, gold in bench.analysed]
    others = {"LangChain, recursive": recursive, "Chonkie, semantic": semantic()}
    words, rows = sum(map(count_words, texts)), []
    for cap, size_cost in product(CAPS, (SIZE_COST, 0)):
        chunks = (chunk(doc, cap, size_cost=size_cost) for doc, _ in bench.analysed)
        ours = [[found.start_char for found in own] for own in chunks]
        count = sum(map(len, ours))
        theirs = {name: nearest_in_count(run, texts, count, cap) for name, run in others.items()}
        label = f"`chunk`, at most {cap} words" + ", `size_cost=0`" * (not size_cost)
        for name, starts in {label: ours, **theirs}.items():
            severed = [
                kind
                for own, cuts in zip(links, starts, strict=True)
                for kind, first, last in own
                if bisect_right(cuts, first) != bisect_right(cuts, last)
            ]
            size, share = words / sum(map(len, starts)), len(severed) / sum(map(len, links))
            counts = map(severed.count, ("relations", "pronouns"))
            rows.append([name, round(size), *counts, percent(share)])
    print_table(["Method", "Mean words", "Relations severed", "Pronouns", "Of all links"], rows)
