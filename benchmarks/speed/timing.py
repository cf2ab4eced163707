"""Texts of a given size, and the time of a job."""

import time

import spacy
from spacy.tokens import DocBin

# Words in a text, and how many such texts are timed.
SIZES = {20: 200, 1000: 24, 100_000: 1}
SIZE_NAMES = [f"{size:,} words" for size in SIZES]
REPEATS = 3
# A job is not repeated once it has taken this long in all.
LONG_SECONDS = 1.5


class Texts:
    def __init__(self, path):
        if path.suffix == ".spacy":
            docs = DocBin().from_disk(path).get_docs(spacy.blank("en").vocab)
            text = "\n\n".join(doc.text for doc in docs)
        else:
            text = path.read_text(encoding="utf-8")
        paragraphs = (" ".join(part.split()) for part in text.split("\n\n") if part.strip())
        self.words = "\n\n ".join(paragraphs).split(" ")

    def cut(self, size, count=None):
        """A short source is gone through again."""
        count = count or SIZES[size]
        words = self.words * -(-size * count // len(self.words))
        parts = (words[i * size : (i + 1) * size] for i in range(count))
        return [" ".join(part).replace("\n ", "\n") for part in parts]


def seconds(job, *arguments):
    start = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - start


def best_seconds(job, *arguments):
    times = []
    while len(times) < REPEATS and sum(times) < LONG_SECONDS:
        times.append(seconds(job, *arguments))
    return min(times)


def words_a_second(job, texts):
    return sum(len(text.split()) for text in texts) / best_seconds(job, texts)


def each(function):
    return lambda items: [function(item) for item in items]


def best_in_turns(jobs, rounds):
    """Each job's least time. They take turns, so that a slow spell of the machine hits all."""
    times = [[seconds(job) for job in jobs] for _ in range(rounds)]
    return list(map(min, zip(*times, strict=True)))
