"""Words a second and peak memory of all five components, beside en_core_web_sm's.

    python benchmarks/speed.py corpus/test.spacy

The argument is a DocBin or a text file. A word is a run of non-space characters.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import spacy
from spacy.tokens import DocBin

import spacy_discourse

REPEATS = 3
PIPELINES = {
    "spacy-discourse": spacy_discourse.load,
    "en_core_web_sm": lambda: spacy.load("en_core_web_sm"),
}


def read_paragraphs(path):
    if path.suffix == ".spacy":
        docs = DocBin().from_disk(path).get_docs(spacy.blank("en").vocab)
        return [paragraph for doc in docs for paragraph in doc.text.split("\n\n")]
    return [part for part in path.read_text(encoding="utf-8").split("\n\n") if part.strip()]


def make_texts(paragraphs, *, size, count):
    """`count` texts of `size` words each; a short source is gone through again."""
    words = " ".join(f"{' '.join(paragraph.split())}\n\n" for paragraph in paragraphs).split(" ")
    words *= -(-size * count // len(words))
    parts = (words[i * size : (i + 1) * size] for i in range(count))
    return [" ".join(part).replace("\n ", "\n") for part in parts]


def best_seconds(job):
    def once():
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return min(once() for _ in range(REPEATS))


def time_interfaces(paragraphs):
    pipelines = [load() for load in PIPELINES.values()]
    interfaces = {
        "`nlp(text)`": lambda nlp, texts: [nlp(text) for text in texts],
        "`nlp.pipe`": lambda nlp, texts: list(nlp.pipe(texts)),
    }
    print("| Interface | Words in a text | spacy-discourse | en_core_web_sm | Ratio |")
    print("| --- | --- | --- | --- | --- |")
    for size, count in ((20, 300), (200, 50), (1000, 20), (10_000, 2)):
        texts = make_texts(paragraphs, size=size, count=count)
        for name, run in interfaces.items():
            ours, theirs = (
                size * count / best_seconds(lambda: run(nlp, texts))  # noqa: B023
                for nlp in pipelines
            )
            print(f"| {name} | {size:,} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.2f} |")


def measure_processes(paragraphs):
    print("| Pipeline | Words | Seconds from start to exit | Peak MB |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.txt")
        for size in (20, 10_000, 100_000):
            path.write_text(make_texts(paragraphs, size=size, count=1)[0], encoding="utf-8")
            for name in PIPELINES:
                start = time.perf_counter()
                output = subprocess.check_output([sys.executable, __file__, path, "--child", name])
                seconds = time.perf_counter() - start
                print(f"| {name} | {size:,} | {seconds:.1f} | {json.loads(output):,.0f} |")


def time_access(paragraphs):
    nlp = spacy_discourse.load()
    [text] = make_texts(paragraphs, size=10_000, count=1)
    parse = best_seconds(lambda: nlp(text))
    doc = nlp(text)
    names = "segments", "edus", "connectives", "relations", "rst_tree", "mention_chains", "centers"
    jobs = {
        "Every `Doc._` attribute": lambda: [doc._.get(name) for name in names],
        "`Token._.antecedent` of every token": lambda: [token._.antecedent for token in doc],
        "`to_json`": lambda: spacy_discourse.to_json(doc),
        "`Doc.to_bytes`": doc.to_bytes,
    }
    print("| On 10,000 words | Share of the parse time |\n| --- | --- |")
    for name, job in jobs.items():
        print(f"| {name} | {best_seconds(job) / parse:.1%} |")


def peak_megabytes():
    # Linux carries ru_maxrss over from the parent process, so it is read from /proc there.
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--child", choices=PIPELINES, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        PIPELINES[arguments.child]()(arguments.source.read_text(encoding="utf-8"))
        print(peak_megabytes())
        return
    paragraphs = read_paragraphs(arguments.source)
    for measure in (time_interfaces, measure_processes, time_access):
        measure(paragraphs)
        print(flush=True)


if __name__ == "__main__":
    main()
